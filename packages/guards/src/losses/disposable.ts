// The places whose files nobody means to keep.
import type { Analysis } from "@codex-kit/hooks/files";
import { isInside, paths } from "@codex-kit/protocol/internal";
import { comparable, temporaryFolders } from "../paths.js";
import { isTaggedAsCache, isToolFolder } from "./rebuildable.js";

/** The files of the kernel, and the caches of the system's package manager. */
const SYSTEM_FOLDERS = ["/proc", "/sys", "/dev", "/var/cache", "/var/lib/apt/lists"];

/** Whether a path lies in a temporary or system folder, and the project does not. */
export function isTemporary(call: Analysis, path: string): boolean {
  const own = comparable(path);
  const roots = call.roots.map(comparable);
  const home = comparable(call.home);
  return [...temporaryFolders(call), ...SYSTEM_FOLDERS].some((folder) => {
    const isInHomeThere = isInside(own, home) && isInside(home, folder);
    return isInside(own, folder) && !isInHomeThere && !roots.some((root) => isInside(root, folder));
  });
}

/** Finds the folders that are caches. One that holds the project is never taken for a cache. */
export class Caches {
  readonly #roots: string[];
  readonly #goesByName: boolean;
  readonly #answers = new Map<string, boolean>();

  /** @param goesByName Whether a name such as `node_modules` is enough, without a tag. */
  constructor(roots: string[], goesByName: boolean) {
    this.#roots = roots;
    this.#goesByName = goesByName;
  }

  /** Whether a folder is a cache, or lies in one. */
  holds(folder: string): boolean {
    let answer = this.#answers.get(folder);
    if (answer === undefined) {
      answer = this.#lookAt(folder);
      this.#answers.set(folder, answer);
    }
    return answer;
  }

  #lookAt(folder: string): boolean {
    const parent = paths.dirname(folder);
    if (parent === folder || this.#roots.some((root) => isInside(root, folder))) return false;
    if (this.#goesByName && isToolFolder(paths.basename(folder))) return true;
    return this.holds(parent) || isTaggedAsCache(folder);
  }
}
