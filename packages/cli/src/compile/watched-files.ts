import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { ancestors } from "@codex-kit/protocol/internal";
import { isSystemError } from "../errors.js";

/** The files, in an input's folder or above it, that change how esbuild reads the input. */
const CONFIG_FILES = ["package.json", "tsconfig.json", "jsconfig.json"];

/** Remembers the state of some files, to tell later whether any has changed, come or gone. */
export class WatchedFiles {
  readonly #stamps = new Map<string, string>();

  /** Notes the file's state now, unless it is watched already. */
  add(path: string): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, stampOf(path));
  }

  /** Watches an input of a build, and the files that configure how it is read. */
  addInput(path: string): void {
    if (this.#stamps.has(path)) return;
    this.add(path);
    for (const folder of ancestors(dirname(path))) {
      for (const name of CONFIG_FILES) this.add(join(folder, name));
    }
  }

  hasChanged(): boolean {
    return [...this.#stamps].some(([path, stamp]) => stampOf(path) !== stamp);
  }
}

/** The change time and the inode also show a file that was replaced and then put back. */
function stampOf(path: string): string {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeNs}` : "missing";
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return `unreadable: ${error.code}`;
  }
}
