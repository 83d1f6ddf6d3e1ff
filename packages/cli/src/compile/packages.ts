import { basename, dirname, join, sep } from "node:path";
import { ancestors, isInside, type JsonObject, jsonObjectIn } from "@codex-kit/protocol/internal";
import { findUp, plainText, readIfFile } from "../files.js";
import { findCheckout } from "../git.js";

/** The npm package that a file belongs to. */
export interface Package {
  folder: string;
  /** `NAME@VERSION`, or the name alone if it has no version. */
  id: string;
}

/**
 * The folder from which a bundle names the author's files: that of the source's package, or else
 * the source's own. It depends on nothing outside the checkout, and on no other source.
 */
export function projectRootOf(sourceFolder: string): string {
  const packageFolder = findUp(sourceFolder, "package.json");
  if (!packageFolder) return sourceFolder;
  const checkout = findCheckout(sourceFolder);
  const isAboveCheckout = checkout !== undefined && !isInside(packageFolder, checkout.root);
  return isAboveCheckout ? sourceFolder : packageFolder;
}

export function isInNodeModules(path: string): boolean {
  return path.split(sep).includes("node_modules");
}

/** Answers questions about package.json files for one build, and reads each of them once. */
export class PackageIndex {
  readonly #manifests = new Map<string, JsonObject | undefined>();
  readonly #owners = new Map<string, Package | undefined>();

  /** The package of the files in this folder. A package.json with no name only sets a type. */
  ownerOf(folder: string): Package | undefined {
    if (!this.#owners.has(folder)) this.#owners.set(folder, this.#findOwner(folder));
    return this.#owners.get(folder);
  }

  /** The package.json that sets the module type and the side effects of this folder's files. */
  nearestManifest(folder: string): JsonObject | undefined {
    for (const candidate of ancestors(folder)) {
      const manifest = this.#manifestIn(candidate);
      if (manifest) return manifest;
    }
    return undefined;
  }

  #findOwner(folder: string): Package | undefined {
    const { name, version } = this.#manifestIn(folder) ?? {};
    if (typeof name === "string") {
      return { folder, id: typeof version === "string" ? `${name}@${version}` : name };
    }
    const parent = dirname(folder);
    if (basename(parent) === "node_modules") return { folder, id: basename(folder) };
    return parent === folder ? undefined : this.ownerOf(parent);
  }

  #manifestIn(folder: string): JsonObject | undefined {
    if (!this.#manifests.has(folder)) this.#manifests.set(folder, readPackageJson(folder));
    return this.#manifests.get(folder);
  }
}

export function readPackageJson(folder: string): JsonObject | undefined {
  const text = readIfFile(join(folder, "package.json"));
  if (text === undefined) return undefined;
  // esbuild reports a broken package.json itself, with the line.
  return jsonObjectIn(plainText(text));
}
