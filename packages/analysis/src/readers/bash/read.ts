// Follows the variable that `read` sets.
import type { Command } from "../../model/command.js";
import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import { foundPathsIn, onlyItemIn, piecesOf } from "../../model/words.js";
import { parseOptions } from "../../programs/options.js";
import { assign } from "./assign.js";
import type { Scope } from "./scope.js";

/** The variable that gets a whole line, if `read` has just one and does not cut the line. */
function variableOf({ args, assignments }: Command): ShellWord | undefined {
  const { options, operands, hasUnlistedOption } = parseOptions(args, "r d=");
  const [variable, other] = operands;
  // The values of `-d` and `IFS` are the characters at which `read` cuts its input.
  const separators = [...options, ...assignments].map(({ value }) => value?.text ?? "");
  const cutsLines = separators.some((text) => text.trim() !== "");
  return !variable?.known || other || hasUnlistedOption || cutsLines ? undefined : variable;
}

/** In the body of `while read name`, the variable is one line of what the loop is given. */
export function followEachLine(command: Command, scope: Scope): void {
  const variable = variableOf(command);
  if (!variable) return;
  const { stdin } = command;
  const item = onlyItemIn(stdin.text);
  if (item) {
    assign(variable.text, { pieces: piecesOf(item) }, scope);
    return;
  }

  const text = `$${variable.text}`;
  const found = foundPathsIn(stdin.text);
  // A newline in a name breaks a path in two, just as a blank does in an unquoted one.
  // A found path is never empty, but any other input may have a blank line.
  const line: Piece = found
    ? { ...found, text, splits: false, isUnquoted: true }
    : { kind: "unknown", text, mayBeUnset: true, from: stdin.from };
  assign(variable.text, { pieces: [line] }, scope);
}
