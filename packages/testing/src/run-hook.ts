import type { AnyHook } from "@codex-kit/hooks";
import { cleanUp, GUARD_TIMEOUT, type Host, originOf, respond } from "@codex-kit/hooks/runtime";
import {
  HOOK_EVENTS,
  type HookAnswer,
  type HookInput,
  judgeHook,
  type Verdict,
} from "@codex-kit/protocol";
import { matcherNames, namesMatch } from "@codex-kit/protocol/wire";

/** How to run a hook in this process. */
export interface RunHookOptions {
  /** What reasons call the hook. A bundle uses its source's file name. Default: the event's name. */
  name?: string;
}

/**
 * Runs a hook through the runtime's core, in this process, and says what Codex would make of its answer.
 * When a matcher that lists names leaves the input out, Codex would not call the hook, so the verdict is no opinion.
 * A regex matcher is not applied.
 *
 * @param input An input, or the exact text of stdin.
 * @example
 * const verdict = await runHook(guard, bashInput("git push --force"));
 * assert.equal(verdict.status, "blocked");
 */
export async function runHook(
  hook: AnyHook,
  input: HookInput | string,
  options?: RunHookOptions,
): Promise<Verdict> {
  if (originOf(hook) && isLeftOut(hook, input)) return { status: "completed", decision: "none" };
  const answer = await hookAnswer(hook, input, options);
  const verdict = judgeHook(hook.hookEventName, answer);
  // Codex hides a failed hook's stderr, but whoever reads a failed test needs it.
  return verdict.error && answer.stderr
    ? { ...verdict, error: `${verdict.error}: ${answer.stderr.trim()}` }
    : verdict;
}

/** Like {@link runHook}, but gives the stdout, stderr and exit code, whatever the matcher. */
export async function hookAnswer(
  hook: AnyHook,
  input: HookInput | string,
  options: RunHookOptions = {},
): Promise<HookAnswer> {
  const origin = originOf(hook);
  if (!origin)
    throw new TypeError(
      `Expected a hook, such as preToolUseHook() returns, but got ${typeof hook}.`,
    );
  const { hookEventName, unexpectedError, onUnexpectedError } = hook;
  const timeout = hook.timeout ?? (unexpectedError === "block" ? GUARD_TIMEOUT : undefined);
  const host: Host = {
    name: options.name ?? hookEventName,
    hookEventName,
    unexpectedError,
    onUnexpectedError,
    logger: origin.logger,
    ...(timeout && { bounded: (run) => within(timeout, run()) as never }),
  };
  const read = (): string => (typeof input === "string" ? input : JSON.stringify(input));
  const { stdout, stderr, exitCode } = cleanUp(host, await respond(hook, read, host));
  return { stdout, stderr, exitCode };
}

function isLeftOut({ hookEventName, matcher }: AnyHook, input: HookInput | string): boolean {
  const { matcherField } = HOOK_EVENTS[hookEventName];
  const names = matcherNames(matcher);
  const fields: Record<string, unknown> = Object(input);
  const value =
    matcherField && fields.hook_event_name === hookEventName ? fields[matcherField] : undefined;
  return typeof value === "string" && Array.isArray(names) && !namesMatch(names, value);
}

function within(milliseconds: number, work: unknown): Promise<unknown> {
  let timer: NodeJS.Timeout;
  const late = new Promise((_, reject) => {
    timer = setTimeout(
      () => reject(new Error(`It timed out after ${milliseconds} ms`)),
      milliseconds,
    );
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
