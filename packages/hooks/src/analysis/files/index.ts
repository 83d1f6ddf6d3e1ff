export type { Opaque } from "../shell/types.js";
export { type ParsedPatch, type PatchHunk, parsePatch } from "./patch.js";
export { projectRoot } from "./project-root.js";
export { touchedFiles } from "./touched.js";
export type * from "./types.js";
