export { type ParsedPatch, type PatchHunk, parsePatch } from "../patch/parse.js";
export type { Opaque } from "../shell/types.js";
export type {
  AnalysedCommand,
  AnalyseOptions,
  Analysis,
  CommandInput,
  EffectManner,
  ExecutedCode,
  FileEffect,
  NamedFile,
  ShellAssignment,
  SourceRange,
  WrittenText,
} from "../types.js";
export { projectRoot } from "./project-root.js";
export { touchedFiles } from "./touched.js";
export type * from "./types.js";
