import { errorCode, fs, paths } from "@codex-kit/protocol/internal";

/**
 * Makes a folder and any missing ones above it. Node's own `recursive` option is not used, because
 * it loops for ever where a file system refuses with ENOENT, as /proc does.
 */
export function makeFolder(folder: string, mode?: number): void {
  if (fs.existsSync(folder)) return;
  const parent = paths.dirname(folder);
  if (parent !== folder) makeFolder(parent, mode);
  try {
    fs.mkdirSync(folder, { mode });
  } catch (error) {
    // Another hook may have made it in the meantime.
    if (errorCode(error) !== "EEXIST") throw error;
  }
}
