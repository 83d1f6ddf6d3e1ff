import { type DispatchOptions, dispatch } from "../call/dispatch.js";
import { closeLogger } from "../call/failure-policy.js";
import type { Decision } from "../decision/decision.js";
import { type Answer, encodeDecision } from "../decision/encode.js";
import { alwaysEnds } from "../define/always-ends.js";
import { type AnyHook, currentOriginOf } from "../define/hook.js";
import { supervised } from "./stray-errors.js";

/**
 * Runs one call inside a process that has other work, such as a test. A handler's stray errors are
 * treated as its bundle would treat them.
 * @internal
 */
export async function decideInProcess(
  hook: AnyHook,
  input: Parameters<typeof dispatch>[1],
  options: DispatchOptions = {},
): Promise<Decision> {
  const origin = currentOriginOf(hook);
  const { name = origin.event.name, logger = origin.logger } = options;
  // The watchdog starts a thread for each call, which adds up over a replay or a suite of tests.
  // The hosts that answer Codex always keep it, since a bug of ours could lose a deny there.
  const skipsWatchdog = alwaysEnds(hook);
  const decision = await supervised((supervisor) => {
    const host = { ...options.host, supervisor: { ...supervisor, skipsWatchdog } };
    return dispatch(hook, input, { ...options, host });
  });
  const { unexpectedError, onUnexpectedError } = hook;
  return closeLogger({ name, logger, unexpectedError, onUnexpectedError }, decision);
}

/**
 * Like `decideInProcess`, but gives what the hook's bundle would send to Codex.
 * @internal
 */
export async function answerInProcess(
  hook: AnyHook,
  input: Parameters<typeof dispatch>[1],
  options: DispatchOptions = {},
): Promise<Answer> {
  const decision = await decideInProcess(hook, input, options);
  const channel = { unexpectedError: hook.unexpectedError };
  return encodeDecision(currentOriginOf(hook).event, decision, channel);
}
