import { fs, paths } from "../support/builtins.js";

const SESSION_FILE = /\.jsonl(\.zst)?$/i;

/** The paths of the files that may be sessions, at any depth below a folder. */
export function sessionPathsIn(
  folder: string,
  onUnreadable?: (path: string, error: Error) => void,
): string[] {
  try {
    const found = fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = paths.join(folder, entry.name);
      if (entry.isDirectory()) return sessionPathsIn(path, onUnreadable);
      return SESSION_FILE.test(path) && !isSecondCopy(path) ? [path] : [];
    });
    return found.sort();
  } catch (error) {
    onUnreadable?.(folder, error as Error);
    return [];
  }
}

/** Codex keeps both forms of a file while it compresses or unpacks it. */
function isSecondCopy(path: string): boolean {
  return /\.zst$/i.test(path) && fs.existsSync(path.slice(0, -".zst".length));
}
