// git runs the programs that a repository's config names. The sandbox keeps the session's own
// `.git` read-only, but the model can make another repository below it, and configure that.
import { isGiven } from "@codex-kit/analysis/internal";
import type { Analysis, Command } from "@codex-kit/hooks/files";
import {
  ancestors,
  fs,
  isGitRoot,
  isInside,
  paths,
  realPathOf,
  runGit,
} from "@codex-kit/protocol/internal";

/** A project with more folders than this is not searched, and so git is not approved in it. */
const MAX_FOLDERS = 50_000;

/** Settings that name another config, or a program that git runs as it reads. Either may lie in the project. */
const SETTINGS_WITH_CODE = [
  "include.*\\.path",
  "core\\.fsmonitor",
  "diff\\.external",
  "diff\\..*\\.(command|textconv)",
  "filter\\..*\\.(clean|process)",
];

/** Whether every use of git in the call stays in the session's repository, which holds no other. */
export function usesOnlyOwnRepository(call: Analysis): boolean {
  const uses = call.commands.filter(({ canonicalName }) => canonicalName === "git");
  if (uses.length === 0) return true;
  const root = realPathOf(call.root);
  return (
    isGitRoot(root) &&
    uses.every((git) => worksIn(root, git)) &&
    !holdsOtherRepository(root) &&
    !takesCodeFromWorkingTree(root)
  );
}

function worksIn(root: string, git: Command): boolean {
  if (isGiven(git, "--git-dir", "--work-tree", "--bare")) return false;
  return git.folders.every((folder) => {
    const real = folder && realPathOf(folder);
    if (!real || !isInside(real, root)) return false;
    // git takes a folder with a HEAD in it for a bare repository.
    const onTheWay = ancestors(real).filter((one) => isInside(one, root));
    return !onTheWay.some((one) => fs.existsSync(paths.join(one, "HEAD")));
  });
}

function holdsOtherRepository(root: string): boolean {
  if (fs.existsSync(paths.join(root, ".gitmodules"))) return true;
  const folders = [root];
  for (const folder of folders) {
    if (folders.length > MAX_FOLDERS) return true;
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const isGits = entry.name.toLowerCase() === ".git";
      if (isGits && folder !== root) return true;
      if (!isGits && entry.isDirectory()) folders.push(paths.join(folder, entry.name));
    }
  }
  return false;
}

function takesCodeFromWorkingTree(root: string): boolean {
  const ask = (...args: string[]): string => runGit(args, { cwd: root }).stdout?.trim() ?? "";
  const names = `^(${SETTINGS_WITH_CODE.join("|")})$`;
  // A plain `true` or `false` names nothing.
  if (ask("config", "--local", "--get-regexp", names, "!^(true|false)$") !== "") return true;
  // A config may keep hooks in the project, and `git status` runs this one.
  const hook = ask("rev-parse", "--git-path", "hooks/post-index-change");
  return hook !== "" && fs.existsSync(paths.resolve(root, hook));
}
