import { readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isFile, portablePath } from "../files.js";
import { WRAPPER } from "./bundler.js";

interface Package {
  name: string;
  folder: string;
}

/** A module of one bundle, named in a way that does not depend on where it lies. */
export interface Module {
  /** As esbuild prints it. */
  printed: string;
  /** `PACKAGE/FILE` for a dependency, else the path from the source's folder. */
  label: string;
  /** Set for the author's own files: those that belong to no other package. */
  ownPath?: string;
  /** Set when esbuild named variables after a folder whose name is an accident of the layout. */
  rename?: { from: string; to: string };
}

/** Names modules for one build. It remembers the package of each folder. */
export class ModuleNames {
  readonly #cwd: string;
  readonly #packages = new Map<string, Package | undefined>();

  constructor(cwd: string) {
    this.#cwd = cwd;
  }

  /** `source` is a real path, as esbuild's are. */
  describe(printed: string, source: string): Module {
    if (printed.startsWith(`${WRAPPER}:`)) return { printed, label: printed.replace(/\/\d+$/, "") };
    const path = resolve(this.#cwd, printed);
    const folder = dirname(path);
    const owner = this.#packageOf(folder);
    const isOwn = !owner || owner === this.#packageOf(dirname(source));
    const label = isOwn
      ? portablePath(dirname(source), path)
      : `${owner.name}/${portablePath(owner.folder, path)}`;
    const isRootIndex =
      /^index\.\w+$/.test(basename(path)) && folder === (owner?.folder ?? this.#cwd);
    const rename = { from: identifierFor(folder), to: identifierFor(owner?.name ?? "index") };
    return {
      printed,
      label,
      ...(isOwn && { ownPath: path }),
      ...(isRootIndex && rename.from !== rename.to && { rename }),
    };
  }

  #packageOf(folder: string): Package | undefined {
    if (!this.#packages.has(folder)) {
      const name = packageNameIn(folder);
      const above = (): Package | undefined =>
        dirname(folder) === folder ? undefined : this.#packageOf(dirname(folder));
      this.#packages.set(folder, name ? { name, folder } : above());
    }
    return this.#packages.get(folder);
  }
}

function packageNameIn(folder: string): string | undefined {
  const path = join(folder, "package.json");
  if (!isFile(path)) return undefined;
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path))).name;
  } catch {
    // esbuild has accepted the file, and the name is only a label.
    return undefined;
  }
}

/** The stem that esbuild makes of a folder's name. */
function identifierFor(folder: string): string {
  return (
    basename(folder)
      .match(/[a-z][a-z\d]*|(?<=[a-z].*)\d[a-z\d]*/gi)
      ?.join("_") ?? "_"
  );
}
