// The ways in which a line turns a file of settings into variables, and prints nothing of it.
import { piecesOf } from "@codex-kit/analysis/internal";
import type { Analysis, Command, NamedFile } from "@codex-kit/hooks/files";
import { remembered } from "../../remembered.js";
import { type ActionOf, actionsOf } from "./actions.js";

/** Whether the file is read as in `source .env` or `export $(grep -v '^#' .env | xargs)`. */
export function isLoaded(call: Analysis, { command, word }: NamedFile): boolean {
  if (!command) return false;
  if (scriptsRunBy(call).get(command) === word) return true;
  return command.isOutputCaptured && feedersOf(call).has(command);
}

const scriptsRunBy = /*@__PURE__*/ remembered((call: Analysis) => {
  return new Map(actionsOf(call, "runs").map(({ command, files }) => [command, files[0]?.word]));
});

const feedersOf = /*@__PURE__*/ remembered((call: Analysis) => {
  const loads = actionsOf(call, "loads").filter(({ certainty }) => certainty === "yes");
  return new Set(loads.flatMap((load) => commandsThatFeed(load, call.commands)));
});

/** The commands of the substitution that is loaded, if they only filter text. */
function commandsThatFeed({ command, text }: ActionOf<"loads">, commands: Command[]): Command[] {
  const place = command.wordPositions[command.args.indexOf(text) + 1];
  if (!place || piecesOf(text).length > 1) return [];

  const liesInside = ({ position }: Command): boolean =>
    position !== undefined && position.start > place.start && position.end <= place.end;
  const inside = commands.filter((command) => [command, ...command.wrappers].some(liesInside));
  return inside.every(onlyFilters) ? inside : [];
}

function onlyFilters({ isReadOnly, isOutputCaptured, effects }: Command): boolean {
  return isReadOnly && isOutputCaptured && effects.every(({ kind }) => kind === "read");
}
