import { itemsOf, type Repository } from "./repository.js";

/** The paths of the ignored files in a folder. A folder that is ignored as a whole is one path. */
export function ignoredIn(repository: Repository, pathspecs: string[]): string[] {
  const options = ["-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const names = repository.list(["ls-files", ...options, "--", ...pathspecs]);
  return names.map((name) => repository.pathOf(name));
}

/** The names that a pattern of git ignores, whether or not they are tracked. */
export function ignoredAmong(repository: Repository, names: string[]): Set<string> {
  if (names.length === 0) return new Set();
  // To read the index of a large repository would take longer than all the rest of the call.
  const question = ["check-ignore", "--no-index", "-z", "--stdin"];
  // With "./" in front, a name that starts with a colon is still a name.
  const input = names.map((name) => `./${name}\0`).join("");
  const answer = repository.tryAsk(question, { input, mayFindNothing: true });
  return new Set(itemsOf(answer, "\0").map((name) => name.slice("./".length)));
}
