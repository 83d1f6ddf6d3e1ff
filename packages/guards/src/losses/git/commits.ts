// Which commits would be left with no ref that leads to them.
import { remembered } from "../../remembered.js";
import type { Repository } from "./repository.js";

/** How far back a branch is searched for the commit that squashed another. */
const MAX_SEARCHED_COMMITS = 1000;
/** The branches into which others are merged, whatever the remote calls its default. */
export const MAIN_BRANCHES = ["main", "master"];

export interface Ref {
  /** Such as `refs/heads/main`. */
  name: string;
  object: string;
  /** For a symbolic ref such as `refs/remotes/origin/HEAD`: the ref that it stands for. */
  target: string;
  isCheckedOut: boolean;
}

export const refsOf = /*@__PURE__*/ remembered((repository: Repository): Ref[] => {
  const format = "--format=%(refname)%09%(objectname)%09%(symref)%09%(HEAD)";
  return repository.list(["for-each-ref", format]).map((line) => {
    const [name = "", object = "", target = "", mark] = line.split("\t");
    return { name, object, target, isCheckedOut: mark === "*" };
  });
});

/**
 * How many commits only these tips lead to. None are lost of a branch that was merged by a squash or
 * a rebase.
 *
 * @param doomed The refs that the line deletes or moves, and that therefore keep nothing.
 * @param alsoKept Commits that stay, though no ref may lead to them yet.
 */
export function countLostCommits(
  repository: Repository,
  tips: string[],
  doomed: Set<string>,
  alsoKept: string[] = [],
): number {
  const refs = refsOf(repository);
  const staying = refs.filter(({ name, target }) => {
    return !doomed.has(name) && target === "" && name !== "refs/stash";
  });
  const keepers = [...alsoKept, ...staying.map(({ object }) => object)];
  const defaults = new Set(refs.map(({ target }) => target));
  const isTrunk = ({ name, isCheckedOut }: Ref): boolean =>
    isCheckedOut || defaults.has(name) || MAIN_BRANCHES.some((main) => name.endsWith(`/${main}`));
  const trunks = [
    ...new Set([...alsoKept, ...staying.filter(isTrunk).map(({ object }) => object)]),
  ];

  const lost = tips.flatMap((tip) => {
    const own = commitsOnlyIn(repository, [tip], keepers);
    const isMerged = own.length > 0 && trunks.some((trunk) => holdsChanges(repository, trunk, tip));
    return isMerged ? [] : own;
  });
  return new Set(lost).size;
}

export function commitsOnlyIn(repository: Repository, tips: string[], keepers: string[]): string[] {
  const lines = [...tips, ...keepers.map((keeper) => `^${keeper}`)];
  return repository.list(["rev-list", "--stdin"], { input: `${lines.join("\n")}\n` });
}

/** Whether a trunk has the changes of a branch: in one commit, or each in a commit of its own. */
function holdsChanges(repository: Repository, trunk: string, tip: string): boolean {
  const base = repository.tryAsk(["merge-base", trunk, tip])?.trim();
  if (!base || base === trunk) return false;
  const since = (head: string): string[] =>
    repository.list(["rev-list", `--max-count=${MAX_SEARCHED_COMMITS}`, `${base}..${head}`]);

  const inTrunk = new Set(patchIdsOf(repository, since(trunk)));
  const [squashed] = patchIdsOf(repository, [`${tip} ${base}`]);
  if (squashed !== undefined && inTrunk.has(squashed)) return true;
  const commits = since(tip);
  const matched = patchIdsOf(repository, commits).filter((id) => inTrunk.has(id));
  return matched.length === commits.length && commits.length < MAX_SEARCHED_COMMITS;
}

/** Each line is a commit, and may go on with the one to compare it with in place of its parent. */
function patchIdsOf(repository: Repository, lines: string[]): string[] {
  // Without context, a patch keeps its id when the lines around it have changed.
  const options = ["-p", "-U0", "--full-index", "--no-ext-diff", "--no-textconv"];
  const input = `${lines.join("\n")}\n`;
  const patches = repository.ask(["diff-tree", "--stdin", ...options], { input });
  const answers = repository.list(["patch-id", "--stable"], { input: patches });
  return answers.map((line) => line.slice(0, line.indexOf(" ")));
}
