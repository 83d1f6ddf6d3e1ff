// A script that is untracked or edited may be the model's own, so what it holds is judged. One that
// is committed and unchanged is the team's.
import { diskOf } from "@codex-kit/analysis/internal";
import type { Analysis } from "@codex-kit/hooks/files";
import { attempt, isInside, paths } from "@codex-kit/protocol/internal";
import { comparable, isScratch } from "../../paths.js";
import { contentOf, type Entry, entryAt } from "../entry.js";
import { withoutCommitted } from "../git/committed.js";
import { repositoriesOf } from "../git/repository.js";
import type { Clock } from "../obstacle.js";
import { builtPartOf } from "../rebuildable.js";
import { hasUnknownSubcommand } from "./aliases.js";
import type { LookUp } from "./lead.js";

/** A larger file is a generated program, and not a script that someone has just written. */
const MAX_SCRIPT_BYTES = 100_000;

export function scriptsIn(call: Analysis, clock: Clock): LookUp[] {
  return call.actions.flatMap(({ kind, command, files }): LookUp[] => {
    if (kind !== "runs") return [];
    const find: LookUp["find"] = () => {
      const [script] = files.flatMap(({ path }) => (path && scriptAt(call, path)) || []);
      const content = script && contentOf(script);
      if (!content || content.includes(0)) return undefined;
      return {
        // `TextDecoder` drops a byte order mark.
        supplement: { script: new TextDecoder().decode(content).replaceAll("\r\n", "\n") },
        // Git is started only for a script that changes something.
        matters: (read) => countChanges(read) > countChanges(call) && !isCommitted(script, clock),
      };
    };
    return [{ command, find }];
  });
}

/** Only a file of the project or the temporary folder counts. Any other is an installed program. */
export function scriptAt(call: Analysis, given: string): Entry | undefined {
  const path = diskOf(call).realPath(given);
  const root = call.roots.find((one) => isInside(path, one));
  if (root === undefined && !isScratch(call, comparable(path))) return undefined;
  if (builtPartOf(comparable(path.slice(root?.length)))) return undefined;
  const entry = entryAt(path);
  return entry?.kind === "file" && entry.size <= MAX_SCRIPT_BYTES ? entry : undefined;
}

/** How many things a call changes, or may change through an alias. */
export function countChanges({ commands, actions, effects }: Analysis): number {
  const changes = effects.filter(({ kind }) => kind !== "read");
  return actions.length + changes.length + commands.filter(hasUnknownSubcommand).length;
}

function isCommitted(script: Entry, clock: Clock): boolean {
  const repository = repositoriesOf(clock).around(paths.dirname(script.path));
  return attempt(() => repository && withoutCommitted(repository, [script]))?.length === 0;
}
