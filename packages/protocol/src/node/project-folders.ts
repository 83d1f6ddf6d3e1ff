import { fs, paths } from "../support/builtins.js";
import { runGit } from "../support/git.js";
import { isInside, realPathOf } from "../support/paths.js";

const WORKTREE_LINE = /^worktree (.+)$/gm;

/**
 * Makes a test of whether a recorded folder belongs to a project: whether it lies in the project's
 * folder, or in the same folder of another worktree of its repository.
 *
 * @param home - The Codex home, in which Codex makes worktrees of its own.
 */
export function projectTest(project: string, home: string): (folder?: string) => boolean {
  const pathInRepository = askGit(project, "rev-parse", "--show-prefix").trimEnd();
  const listing = askGit(project, "worktree", "list", "--porcelain");
  const roots = [...listing.matchAll(WORKTREE_LINE)].map(([, root = ""]) => root);
  const repositoryName = paths.basename(roots[0] ?? "");
  const ownWorktrees = realPathOf(paths.join(home, "worktrees"));

  /** git forgets a worktree that is removed. Codex names its own `worktrees/ID/REPOSITORY`. */
  function removedWorktreesAround(folder: string): string[] {
    if (!isInside(folder, ownWorktrees)) return [];
    const [id = "", name] = paths.relative(ownWorktrees, folder).split(paths.sep);
    if (name !== repositoryName) return [];
    const root = paths.join(ownWorktrees, id, name);
    return fs.existsSync(root) ? [] : [root];
  }

  function belongs(folder: string): boolean {
    const checkouts = [...roots, ...removedWorktreesAround(folder)];
    const copies = checkouts.map((root) => paths.resolve(root, pathInRepository));
    return [paths.resolve(project), ...copies].some((copy) => isInside(folder, realPathOf(copy)));
  }

  // A log of a million records names only a few folders.
  const answers = new Map<string, boolean>();
  return (folder) => {
    if (folder === undefined || !paths.isAbsolute(folder)) return false;
    const answer = answers.get(folder) ?? belongs(realPathOf(folder));
    answers.set(folder, answer);
    return answer;
  };
}

/** The answer is empty outside a repository, and where git is not installed. */
function askGit(cwd: string, ...args: string[]): string {
  return runGit(args, { cwd }).stdout ?? "";
}
