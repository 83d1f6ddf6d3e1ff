export { SessionFormatError } from "./format-error.js";
export { readSession } from "./read.js";
export type * from "./types.js";
