export type { CodexExit, CodexLaunch } from "@codex-kit/protocol/internal";
export {
  AppServer,
  type HookListing,
  type ListedHook,
  type ServerMessage,
} from "@codex-kit/protocol/internal";
export type { ModelRequest, ModelScript, ScriptedModel } from "./model.js";
export {
  type CodexOutput,
  type RunningCodex,
  Sandbox,
  type SandboxOptions,
  withSandbox,
} from "./sandbox.js";
export { runTurn, startThread, type TurnOptions, type TurnReport } from "./turn.js";
