import { fs, paths } from "./builtins.js";
import { ancestors } from "./paths.js";

/**
 * The root of the project in which Codex was started. An input's `cwd` is not always that: Codex may start in a
 * sub-folder, and newer versions put a command's own working folder there, which the model chooses.
 *
 * @param from Where to start looking. Default: this process's folder, which for a hook is the session's.
 * @returns The nearest folder with `.git`, else the nearest with `.codex` below the home folder, else `from`.
 * An empty `.git` or `.codex` does not count.
 */
export function projectRoot(from: string = process.cwd()): string {
  return gitRootOf(from) ?? codexRootOf(from) ?? paths.resolve(from);
}

/** The root of the git checkout that holds a folder. The folder need not exist yet. */
export function gitRootOf(from: string): string | undefined {
  return ancestors(paths.resolve(from)).find(isGitRoot);
}

export function isGitRoot(folder: string): boolean {
  return isMarkedBy(".git", folder);
}

function codexRootOf(from: string): string | undefined {
  const home = process.getBuiltinModule("node:os").homedir();
  const folders = ancestors(paths.resolve(from));
  return folders.find((folder) => folder !== home && isMarkedBy(".codex", folder));
}

/**
 * Whether the folder holds a file or folder of this name that is not empty. Codex's Linux sandbox
 * can leave an empty `.git` and `.codex` behind in a writable folder, such as /tmp.
 */
export function isMarkedBy(name: string, folder: string): boolean {
  const marker = paths.join(folder, name);
  if (!fs.existsSync(marker)) return false;
  // A repository has this file, which is quicker to find than the folder is to list.
  if (fs.existsSync(paths.join(marker, "HEAD"))) return true;
  try {
    const stats = fs.statSync(marker);
    return stats.isDirectory() ? fs.readdirSync(marker).length > 0 : stats.size > 0;
  } catch {
    // Git passes over a folder that it may not read, too.
    return false;
  }
}
