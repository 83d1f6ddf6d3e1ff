import { inRealFolder, isGitRoot } from "@codex-kit/protocol/internal";
import { entryAt } from "../entry.js";
import { type Repository, repositoriesOf } from "./repository.js";

const SUBMODULE_MODE = "160000";

/** The submodules that are checked out, at any depth. */
export function submodulesOf(repository: Repository): Repository[] {
  const lines = repository.list(["ls-files", "--stage", "-z"]);
  const links = lines.filter((line) => line.startsWith(SUBMODULE_MODE));
  const roots = links.map((line) => repository.pathOf(line.slice(line.indexOf("\t") + 1)));
  return [...new Set(roots)].filter(isCheckedOut).flatMap((root) => {
    const submodule = repositoriesOf(repository.clock).around(root);
    return submodule ? [submodule, ...submodulesOf(submodule)] : [];
  });
}

/** A symbolic link in the place of a submodule could lead back to the repository itself. */
function isCheckedOut(root: string): boolean {
  return entryAt(root)?.kind === "folder" && inRealFolder(root) === root && isGitRoot(root);
}
