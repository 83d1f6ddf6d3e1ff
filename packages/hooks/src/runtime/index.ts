// For the compiler, the test kit and compiled bundles. Hook authors need none of it.
export { GUARD_TIMEOUT } from "../config.js";
export { type HookOrigin, originOf } from "../hook.js";
export { cleanUp, respond } from "./core.js";
export type { Answer, Host } from "./failure.js";
export { type ProcessSettings, serve, start } from "./process.js";
export { SESSION_KEY, type Session } from "./session.js";
