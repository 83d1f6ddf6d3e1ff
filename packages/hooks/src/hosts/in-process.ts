import { type DispatchOptions, dispatch } from "../call/dispatch.js";
import { closeLogger } from "../call/failure-policy.js";
import type { Decision } from "../decision/decision.js";
import { type Answer, encodeDecision } from "../decision/encode.js";
import { type AnyHook, checkedOriginOf } from "../define/hook.js";
import { supervised } from "./stray-errors.js";

/**
 * Runs one call inside a process that has other work, such as a test. A handler's stray errors are
 * treated as its bundle would treat them.
 */
export async function decideInProcess(
  hook: AnyHook,
  input: Parameters<typeof dispatch>[1],
  options: DispatchOptions = {},
): Promise<Decision> {
  const origin = checkedOriginOf(hook);
  const { name = origin.event.name, logger = origin.logger } = options;
  const decision = await supervised((supervisor) =>
    dispatch(hook, input, { ...options, host: { ...options.host, supervisor } }),
  );
  const { unexpectedError, onUnexpectedError } = hook;
  return closeLogger(
    { name, event: origin.event.name, logger, unexpectedError, onUnexpectedError },
    decision,
  );
}

/** What the hook's bundle would send to Codex for this decision. */
export function answerFor(hook: AnyHook, decision: Decision): Answer {
  const channel = { unexpectedError: hook.unexpectedError };
  return encodeDecision(checkedOriginOf(hook).event, decision, channel);
}
