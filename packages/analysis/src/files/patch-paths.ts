import { isWindowsPath } from "@codex-kit/protocol/internal";
import type { Folders } from "./folders.js";
import { escapeGlob } from "./glob.js";
import { absolute, pathsFor } from "./paths.js";
import type { Target } from "./targets.js";

/** The files that Codex may take a path in a patch to mean. */
export function targetsInPatch(written: string, folders: Folders): Target[] {
  // Codex drops tabs and CRs from a relative path. In an absolute one, only some versions do.
  const cleaned = written.replace(/[\t\r]/g, "");
  const isOnWindows = folders.some((folder) => folder !== undefined && isWindowsPath(folder));
  if (isOnWindows ? isWindowsPath(written) : written.startsWith("/")) {
    return [...new Set([written, cleaned])].map((path) => ({
      path: absolute(path),
      covers: "path",
    }));
  }
  return folders.map((folder): Target => {
    if (folder === undefined)
      return { glob: `**/${escapeGlob(cleaned)}`, covers: "path", lacksFolder: true };
    const { join, resolve } = pathsFor(folder);
    const path = isOnWindows ? resolve(folder, cleaned) : join(folder, cleaned, ".");
    return { path, covers: "path" };
  });
}
