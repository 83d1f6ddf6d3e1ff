// `respond` and `cleanUp`, for programs that carry calls with a `Host` of their own.
import type { HookEventName } from "@codex-kit/protocol";
import { dispatch } from "../call/dispatch.js";
import { closeLogger } from "../call/failure-policy.js";
import type { Logger } from "../call/logger.js";
import type { Decision } from "../decision/decision.js";
import { type Answer, diagnosticsOf, encodeDecision } from "../decision/encode.js";
import { EXIT_CODES } from "../define/block-error.js";
import type { HookSettings } from "../define/config.js";
import { type AnyHook, deriveHook } from "../define/hook.js";
import { eventNamed } from "./event-named.js";

/** What a call needs from whatever carries it. */
export interface Host extends Pick<HookSettings, "unexpectedError" | "onUnexpectedError"> {
  /** What reasons call the hook, such as its file's name. */
  name: string;
  hookEventName: HookEventName;
  logger: Logger;
  /** On Windows the shell turns exit code 2 into 1. */
  losesExitCode?: boolean;
  /** Runs the handler, and may limit its time. There is no other deadline. */
  bounded?: <Result>(run: () => Result) => Result;
  /** Prints an error with its stack. */
  describe?: (error: unknown) => string;
}

/**
 * Maps a hook and its stdin to an answer. Follow it with `cleanUp`.
 * @deprecated Use `dispatch`.
 */
export async function respond(hook: AnyHook, read: () => string, host: Host): Promise<Answer> {
  const { name, logger, describe, unexpectedError, onUnexpectedError, bounded } = host;
  const hosted = deriveHook(hook, { unexpectedError, onUnexpectedError }, (input, context) => {
    logger.setContext(host.hookEventName, input);
    return bounded ? bounded(() => hook(input, context)) : hook(input, context);
  });
  const options = { name, logger, deadline: Infinity, host: { describe } };
  const decision = await dispatch(hosted, read, options);
  return encodeDecision(eventNamed(host.hookEventName), decision, host);
}

/**
 * Closes the host's logger. If that fails, the host's policy may change the answer.
 * @deprecated Use `dispatch`.
 */
export function cleanUp(host: Host, answer: Answer): Answer {
  const { stdout, stderr, denial } = answer;
  const before: Decision = { kind: "raw", stdout, stderr, denial };
  const after = closeLogger(host, before);
  if (after.kind !== "raw") return encodeDecision(eventNamed(host.hookEventName), after, host);
  // With exit code 2, all of stderr is the reason, so no stack may be added to it.
  if (after === before || answer.exitCode === EXIT_CODES.BLOCK) return answer;
  return { ...answer, stderr: diagnosticsOf(after) };
}
