export type { ShellArguments, ShellOption } from "./options.js";
export { parseShell } from "./parse.js";
export { argumentsOf, runs } from "./questions.js";
export type * from "./types.js";
