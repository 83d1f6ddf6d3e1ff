// Users import these names from `@codex-kit/hooks/shell` and `@codex-kit/hooks/files`.

export { projectRoot } from "@codex-kit/protocol/internal";
export { analyse, type CallInput } from "./files/analyse.js";
export type { Globs } from "./files/glob-list.js";
export type {
  Action,
  ActionFacts,
  Destroys,
  Discards,
  Doubt,
  Exclusions,
  OverwritesRemote,
  ProgramAction,
} from "./model/action.js";
export type { Command, Grammar, ShellArguments, ShellOption, Syntax } from "./model/command.js";
export type { WorkingDirectory } from "./model/directory.js";
export type { ParsedPatch, PatchHunk } from "./model/patch.js";
export type { Piece } from "./model/pieces.js";
export type { TouchedFile, TouchedFiles } from "./model/touched.js";
export type {
  Analysis,
  Certainty,
  CommandInput,
  EffectManner,
  ExecutedCode,
  FileEffect,
  LineAssignment,
  NamedFile,
  Opaque,
  ParsedShell,
  Shell,
  ShellAssignment,
  ShellCommand,
  ShellWord,
  SourceRange,
  WordRole,
  WrittenText,
} from "./model/types.js";
export { defineProgram } from "./programs/define.js";
export type {
  CommandRecord,
  Invocation,
  NestedCommand,
  Program,
  ProgramEffect,
  ScriptLanguage,
} from "./programs/types.js";
export { changes, matchesFile, reads } from "./questions/files.js";
export { parseShell } from "./questions/parse-shell.js";
export { isReadOnly } from "./questions/read-only.js";
export { argumentsOf, runs } from "./questions/runs.js";
export { touchedFiles } from "./questions/touched.js";
export type { AnalyseOptions, ShellOptions } from "./readers/options.js";
export { parsePatch } from "./readers/patch/parse.js";
