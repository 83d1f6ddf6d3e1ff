export type { ScaffoldOptions } from "./choices.js";
export { ScaffoldError } from "./errors.js";
export { type Scaffolded, scaffold } from "./scaffold.js";
