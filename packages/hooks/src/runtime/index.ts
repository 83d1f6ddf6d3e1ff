// For the compiler, the test kit and compiled bundles. Hook authors need none of it.
export { codexTimeout, configuredTimeout, GUARD_TIMEOUT } from "../call/timeouts.js";
export { type HookOrigin, originOf } from "../define/hook.js";
export { cleanUp, respond } from "./core.js";
export type { Answer, Host } from "./failure.js";
export { type ProcessSettings, serve, start } from "./process.js";
export { SESSION_KEY, type Session } from "./session.js";
