import { judgeHook } from "@codex-kit/protocol";
import { fixture, fixtureNames } from "../../../tools/src/fixtures.js";
import * as hooks from "../src/index.js";
import { cleanUp, originOf, respond } from "../src/runtime/index.js";

export function recordedInput(event, overrides = {}) {
  const name = fixtureNames("0.177.3/hook-inputs").find((file) => file.startsWith(`${event}.`));
  return { ...JSON.parse(fixture("0.177.3/hook-inputs", name)), ...overrides };
}

export const bash = (command, event = "PreToolUse") =>
  recordedInput(event, { tool_input: { command } });

const library = { ...hooks };
export const builderOf = (event, kind) => library[event[0].toLowerCase() + event.slice(1) + kind];

/** Runs the runtime's core. `input` is an object, the text of stdin, or a function that reads it. */
export async function call(hook, input = recordedInput(hook.hookEventName), hostOverrides = {}) {
  const { hookEventName, unexpectedError, onUnexpectedError } = hook;
  const { logger } = originOf(hook);
  const host = {
    name: "guard",
    hookEventName,
    unexpectedError,
    onUnexpectedError,
    logger,
    ...hostOverrides,
  };
  const read =
    typeof input === "function"
      ? input
      : () => (typeof input === "string" ? input : JSON.stringify(input));
  const answer = cleanUp(host, await respond(hook, read, host));
  return { ...answer, verdict: judgeHook(hookEventName, answer) };
}

export function fail(message = "boom") {
  throw new Error(message);
}
