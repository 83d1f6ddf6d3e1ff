// What the programs that print their arguments, or the environment, show of variables.
import type { ProgramAction } from "../../model/action.js";
import { piecesOf } from "../../model/words.js";
import type { Invocation } from "../types.js";

/** An expansion that gives the value itself, which `${#NAME}` and `${NAME:+set}` do not. */
const WHOLE_VALUE = /^\$(?:\{?env:)?(\w+)\}?$|^\$\{(\w+)(?:\}|:?[-=?])/i;

/** The `actions` of a program that prints its arguments. */
export function printsArguments({ args }: Invocation): ProgramAction[] {
  const names = args.flatMap(piecesOf).flatMap(({ kind, text }) => {
    const [, plain, braced] = (kind === "unknown" && WHOLE_VALUE.exec(text)) || [];
    return plain ?? braced ?? [];
  });
  return names.length > 0 ? [{ kind: "prints-variables", names }] : [];
}

/** The `actions` of a program that takes the names of the variables to print. */
export function printsNamedVariables({ operands }: Invocation): ProgramAction[] {
  return [{ kind: "prints-variables", names: operands.map(({ text }) => text) }];
}
