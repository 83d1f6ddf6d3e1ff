export type { HookAnswer, Verdict } from "@codex-kit/protocol";
export * from "./codex-turn.js";
export type { ModelRequest, ModelScript } from "./driver/model.js";
export type { HookRun, RanCommand } from "./driver/turn.js";
export * from "./inputs.js";
export * from "./run-hook.js";
export * from "./steps.js";
