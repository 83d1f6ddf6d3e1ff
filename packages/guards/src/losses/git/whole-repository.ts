import { remembered } from "../../remembered.js";
import { isObstacle } from "../obstacle.js";
import { commitsOnlyIn, refsOf } from "./commits.js";
import { describeLoss } from "./loss.js";
import type { Repository } from "./repository.js";
import { stashesOf } from "./stashes.js";
import { changesIn } from "./uncommitted.js";

/** Describes what a repository holds and its remotes do not. Undefined if there is nothing. */
export const lossOfRepository = /*@__PURE__*/ remembered((repository: Repository) => {
  try {
    const refs = refsOf(repository);
    const objectsIn = (prefix: string): string[] =>
      refs.filter(({ name }) => name.startsWith(prefix)).map(({ object }) => object);
    const head = repository.commitOf("HEAD");
    const tips = [...objectsIn("refs/heads/"), ...(head ? [head] : [])];
    const keepers = objectsIn("refs/remotes/");
    const commits = tips.length > 0 ? commitsOnlyIn(repository, tips, keepers).length : 0;
    const stashes = stashesOf(repository).length;
    return describeLoss({ files: changesIn(repository), commits, stashes }, "remote");
  } catch (error) {
    if (!isObstacle(error)) throw error;
    return "whatever it holds that no remote has";
  }
});
