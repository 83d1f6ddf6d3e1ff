// The ways in which a line turns a file of settings into variables, and prints nothing of it.
import { piecesOf } from "@codex-kit/analysis/internal";
import type { Analysis, Command, NamedFile } from "@codex-kit/hooks/files";
import { remembered } from "../../remembered.js";
import { actionsOf } from "./actions.js";

const LOADERS = ["export", "declare", "typeset", "eval", "source", ".", "env"];

/** Whether the file is read as in `source .env` or `export $(grep -v '^#' .env | xargs)`. */
export function isLoaded(call: Analysis, { command, word }: NamedFile): boolean {
  if (!command) return false;
  if (scriptsRunBy(call).get(command) === word) return true;
  return command.isOutputCaptured && feedersOf(call).has(command);
}

const scriptsRunBy = /*@__PURE__*/ remembered((call: Analysis) => {
  return new Map(actionsOf(call, "runs").map(({ command, files }) => [command, files[0]?.word]));
});

const feedersOf = /*@__PURE__*/ remembered(({ commands }: Analysis) => {
  const loaders = commands.filter(({ name }) => LOADERS.includes(name));
  return new Set(loaders.flatMap((loader) => commandsThatFeed(loader, commands)));
});

/** The commands of the substitution that is the loader's first operand, if they only filter text. */
function commandsThatFeed(loader: Command, commands: Command[]): Command[] {
  const index = loader.args.findIndex(({ text }) => !text.startsWith("-"));
  const operand = loader.args[index];
  const place = loader.wordPositions[index + 1];
  if (!operand || !place || operand.known || piecesOf(operand).length > 1) return [];
  // With no program to run, `env` prints the variables.
  if (loader.name === "env" && operand === loader.args.at(-1)) return [];

  const liesInside = ({ position }: Command): boolean =>
    position !== undefined && position.start > place.start && position.end <= place.end;
  const inside = commands.filter((command) => [command, ...command.wrappers].some(liesInside));
  return inside.every(onlyFilters) ? inside : [];
}

function onlyFilters({ isReadOnly, isOutputCaptured, effects }: Command): boolean {
  return isReadOnly && isOutputCaptured && effects.every(({ kind }) => kind === "read");
}
