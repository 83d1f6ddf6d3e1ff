export type { TurnChanges } from "../../turn/call-changes.js";
export { changedThisTurn, type TurnInput } from "../../turn/changed-this-turn.js";
export { type ParsedPatch, type PatchHunk, parsePatch } from "../patch/parse.js";
export type {
  AnalysedCommand,
  AnalyseOptions,
  Analysis,
  Certainty,
  CommandInput,
  EffectManner,
  ExecutedCode,
  FileEffect,
  NamedFile,
  Opaque,
  ShellAssignment,
  SourceRange,
  WrittenText,
} from "../types.js";
export { analyse, type CallInput } from "./analyse.js";
export type { Globs } from "./glob-list.js";
export { producersOf } from "./producers.js";
export { projectRoot } from "./project-root.js";
export { changes, matchesFile, reads } from "./questions.js";
export { isReadOnly } from "./read-only.js";
export { touchedFiles } from "./touched.js";
export type * from "./types.js";
