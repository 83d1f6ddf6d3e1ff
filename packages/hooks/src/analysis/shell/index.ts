export { defineProgram } from "../programs/define.js";
export type {
  CommandRecord,
  Invocation,
  NestedCommand,
  Program,
  ProgramEffect,
} from "../programs/types.js";
export type { Shell, ShellOptions } from "../types.js";
export type { ShellArguments, ShellOption } from "./options.js";
export { parseShell } from "./parse.js";
export { argumentsOf, runs } from "./questions.js";
export type * from "./types.js";
