// A command keeps the user's records as plain data, so that a copy of it gives the same answers.
import type { Grammar, Syntax } from "../model/command.js";
import type { Program } from "./types.js";

export function withoutFunctions(programs: readonly Program[]): Grammar["programs"] {
  return programs.map((program) => ({ names: program.names, ...syntaxOf(program) }));
}

function syntaxOf({ options, optionsComeFirst, implies, subcommands }: Syntax): Syntax {
  const syntax: Syntax = { options, optionsComeFirst, implies };
  if (!subcommands) return syntax;
  const entries = Object.entries(subcommands).map(([key, record]) => [key, syntaxOf(record)]);
  return { ...syntax, subcommands: Object.fromEntries(entries) };
}
