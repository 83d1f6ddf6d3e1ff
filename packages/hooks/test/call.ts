import { judgeHook } from "@codex-kit/protocol";
import { fixture, fixtureNames } from "../../../tools/src/fixtures.js";
import { encodeDecision } from "../src/decision/encode.js";
import { checkedOriginOf } from "../src/define/hook.js";
import * as hooks from "../src/index.js";
import { decideInProcess } from "../src/internal.js";

export function recordedInput(event, overrides = {}) {
  const name = fixtureNames("0.177.3/hook-inputs").find((file) => file.startsWith(`${event}.`));
  return { ...JSON.parse(fixture("0.177.3/hook-inputs", name)), ...overrides };
}

export const bash = (command, event = "PreToolUse") =>
  recordedInput(event, { tool_input: { command } });

const library = { ...hooks };
export const builderOf = (event, kind) => library[event[0].toLowerCase() + event.slice(1) + kind];

/** Runs one call. `input` is an object, the text of stdin, or a function that reads it. */
export async function call(hook, input = recordedInput(hook.hookEventName), options = {}) {
  const { losesExitCode, logger } = options;
  const decision = await decideInProcess(hook, input, { name: "guard", logger });
  const channel = { unexpectedError: hook.unexpectedError, losesExitCode };
  const answer = encodeDecision(checkedOriginOf(hook).event, decision, channel);
  return { ...answer, decision, verdict: judgeHook(hook.hookEventName, answer) };
}

export function fail(message = "boom") {
  throw new Error(message);
}
