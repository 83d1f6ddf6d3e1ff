// For a program that hosts hooks itself.
export { type DecidedCall, type DispatchOptions, dispatch } from "./call/dispatch.js";
export type { Decision, Fault, Finding } from "./decision/decision.js";
