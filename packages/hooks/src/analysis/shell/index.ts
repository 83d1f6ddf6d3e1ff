export { defineProgram } from "../programs/define.js";
export type {
  CommandRecord,
  Invocation,
  NestedCommand,
  Program,
  ProgramEffect,
  ShellArguments,
  ShellOption,
} from "../programs/types.js";
export type {
  Certainty,
  CommandInput,
  EffectManner,
  Opaque,
  ParsedShell,
  Shell,
  ShellAssignment,
  ShellCommand,
  ShellOptions,
  ShellWord,
} from "../types.js";
export { parseShell } from "./parse.js";
export { argumentsOf, runs } from "./runs.js";
