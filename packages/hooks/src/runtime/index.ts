// For the compiler, the test kit, compiled bundles and other hosts. Hook authors need none of it.
export { type DecidedCall, type DispatchOptions, dispatch } from "../call/dispatch.js";
export { codexTimeout, configuredTimeout, GUARD_TIMEOUT } from "../call/timeouts.js";
export type { Decision, Fault, Finding } from "../decision/decision.js";
export type { Answer } from "../decision/encode.js";
export { withFindings } from "../decision/findings.js";
export { markAlwaysEnds } from "../define/always-ends.js";
export { type HookOrigin, originOf } from "../define/hook.js";
export { cleanUp, type Host, respond } from "../hosts/custom-host.js";
export { answerInProcess, decideInProcess } from "../hosts/in-process.js";
export type { ProcessSettings } from "../hosts/process/host.js";
export { SESSION_KEY, type Session, serve, start } from "../hosts/process/session.js";
