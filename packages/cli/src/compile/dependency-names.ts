// esbuild prints the path of each module into a bundle, in comments, keys and variable names. Where
// a dependency lies depends on the package manager, so esbuild is given a name for it instead.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { isInside } from "@codex-kit/protocol/internal";
import { portablePath } from "../files.js";
import { isInNodeModules, type Package, type PackageIndex } from "./packages.js";

/** The esbuild namespace of dependencies, which are printed as `package:NAME@VERSION/FILE`. */
export const PACKAGE_NAMESPACE = "package";

/** A tsconfig.json can change what these files mean, and esbuild reads it only for real paths. */
const NEEDS_TSCONFIG = /\.([cm]?ts|[jt]sx)$/;

/** Names the dependencies of the sources in one project root. */
export class DependencyNames {
  readonly #root: string;
  readonly #packages: PackageIndex;
  /** The folders that hold each `NAME@VERSION`. A copy's position is part of its name. */
  readonly #copies = new Map<string, string[]>();
  readonly #files = new Map<string, string>();

  constructor(root: string, packages: PackageIndex) {
    this.#root = root;
    this.#packages = packages;
  }

  /** The name of a dependency's file, or undefined for one of the author's own files. */
  nameOf(file: string): string | undefined {
    const owner = this.#packages.ownerOf(dirname(file));
    if (!owner || owner === this.#packages.ownerOf(this.#root)) return undefined;
    if (NEEDS_TSCONFIG.test(file) && !isInNodeModules(file)) return undefined;

    const path = portablePath(owner.folder, this.#withModuleExtension(file));
    const name = `${this.#nameOfCopy(owner)}/${path}`;
    this.#files.set(name, file);
    return name;
  }

  /** The file that was given this name. */
  fileNamed(name: string): string | undefined {
    return this.#files.get(name);
  }

  /** Whether one version of a package was found in two folders. */
  get hasCopies(): boolean {
    return [...this.#copies.values()].some((folders) => folders.length > 1);
  }

  /**
   * Copies are numbered as they are found, and esbuild finds them in no fixed order. This numbers
   * them by their paths, for a second pass that is the same every time.
   */
  sortCopies(): void {
    const sortKey = (folder: string): string => {
      const rank = isInside(folder, this.#root) ? 0 : 1;
      return `${rank} ${portablePath(this.#root, folder)}`;
    };
    for (const folders of this.#copies.values()) {
      folders.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
    }
  }

  #nameOfCopy({ id, folder }: Package): string {
    const folders = this.#copies.get(id) ?? [];
    this.#copies.set(id, folders);
    if (!folders.includes(folder)) folders.push(folder);
    const position = folders.indexOf(folder);
    return position === 0 ? id : `${id}~${position + 1}`;
  }

  /**
   * A file of a `"type": "module"` package imports CommonJS by Node's rules. esbuild cannot look up
   * the package of a name, but it applies the same rules to a name that ends in `.mjs`.
   */
  #withModuleExtension(file: string): string {
    if (!file.endsWith(".js")) return file;
    if (this.#packages.nearestManifest(dirname(file))?.type !== "module") return file;
    const renamed = file.replace(/\.js$/, ".mjs");
    return existsSync(renamed) ? `${file}.mjs` : renamed;
  }
}
