import { remembered } from "../../remembered.js";
import { isObstacle } from "../obstacle.js";
import { commitsOnlyIn, refsOf } from "./commits.js";
import { describeLoss } from "./loss.js";
import type { Repository } from "./repository.js";
import { stashesOf } from "./stashes.js";
import { submodulesOf } from "./submodules.js";
import { changesIn } from "./uncommitted.js";

/**
 * Describes what a repository and its submodules hold, and their remotes do not. Undefined if there
 * is nothing.
 */
export const lossOfRepository = /*@__PURE__*/ remembered((repository: Repository) => {
  try {
    const all = [repository, ...submodulesOf(repository)];
    const files = all.flatMap((one) => changesIn(one));
    const commits = all.flatMap(unpushedCommitsOf).length;
    const stashes = all.flatMap((one) => stashesOf(one)).length;
    return describeLoss({ files, commits, stashes }, "remote");
  } catch (error) {
    if (!isObstacle(error)) throw error;
    return "whatever it holds that no remote has";
  }
});

function unpushedCommitsOf(repository: Repository): string[] {
  const refs = refsOf(repository);
  const objectsIn = (prefix: string): string[] =>
    refs.filter(({ name }) => name.startsWith(prefix)).map(({ object }) => object);
  const head = repository.commitOf("HEAD");
  const tips = [...objectsIn("refs/heads/"), ...(head ? [head] : [])];
  return tips.length > 0 ? commitsOnlyIn(repository, tips, objectsIn("refs/remotes/")) : [];
}
