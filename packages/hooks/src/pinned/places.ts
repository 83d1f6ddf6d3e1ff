// Where pinned copies lie. Trusted entries spell these paths out, so they can never change:
//
//   GIT_FOLDER/codex-kit/pinned/.codex/bin/guard.mjs/   the copy of the bundle at that path
//     start.cjs                                         the launcher, which names one folder of code
//     code-XXXXXX/                                      the bundles, their caches and their notices
import { attempt, fs, gitRootOf, paths, runGit } from "@codex-kit/protocol/internal";

/** The folder of all copies, from the git folder that a repository's worktrees share. */
export const COPIES_FOLDER = "codex-kit/pinned";

/** A folder of ordinary files can pass for a bare repository, and any branch could bring one. */
export const GIT_FOLDER_QUESTION = [
  "-c",
  "safe.bareRepository=explicit",
  "rev-parse",
  "--git-common-dir",
];

/** Says which copy is meant. */
export interface CopyPlace {
  /** The git folder that the repository's worktrees share. */
  gitFolder: string;
  /** The path of the hook's first bundle in the repository, with forward slashes. */
  bundle: string;
}

export function copyFolderAt({ gitFolder, bundle }: CopyPlace): string {
  return paths.join(gitFolder, COPIES_FOLDER, bundle);
}

/** The copy that a bundle is part of. It is undefined for a bundle that lies anywhere else. */
export function placeOfCopied(bundlePath: string): CopyPlace | undefined {
  const copyFolder = paths.dirname(paths.dirname(bundlePath)).replaceAll(paths.sep, "/");
  const [gitFolder, bundle] = copyFolder.split(`/${COPIES_FOLDER}/`);
  return gitFolder && bundle ? { gitFolder, bundle } : undefined;
}

/** Asks git as a pinned entry does. It is undefined outside a repository. */
export function findGitFolder(cwd: string): string | undefined {
  const { status, stdout } = runGit(GIT_FOLDER_QUESTION, { cwd });
  return status === 0 ? paths.resolve(cwd, stdout.trimEnd()) : undefined;
}

/** Every copy in a repository. */
export function placesIn(gitFolder: string, below = ""): CopyPlace[] {
  const folder = copyFolderAt({ gitFolder, bundle: below });
  const entries = attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  // The draft of a first copy holds bundles, which are files with the names of copies.
  const folders = entries.filter((entry) => entry.isDirectory());
  return folders.flatMap(({ name }) => {
    const bundle = paths.posix.join(below, name);
    return name.endsWith(".mjs") ? [{ gitFolder, bundle }] : placesIn(gitFolder, bundle);
  });
}

/**
 * The bundle that an entry would run if it had no copy. Codex reads the main checkout's hooks.json,
 * also in a linked worktree, so that checkout comes first.
 */
export function checkoutBundleOf({ gitFolder, bundle }: CopyPlace, cwd: string): string {
  const inMainCheckout = paths.join(gitFolder, "..", bundle);
  if (paths.basename(gitFolder) === ".git" && fs.existsSync(inMainCheckout)) return inMainCheckout;
  return paths.join(gitRootOf(cwd) ?? cwd, bundle);
}
