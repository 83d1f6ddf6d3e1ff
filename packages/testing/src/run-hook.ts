import type { AnyHook } from "@codex-kit/hooks";
import { answerInProcess, originOf } from "@codex-kit/hooks/internal";
import { type HookAnswer, type HookInput, judgeHook, type Verdict } from "@codex-kit/protocol";
import { matcherApplies } from "@codex-kit/protocol/internal";

/** How to run a hook in this process. */
export interface RunHookOptions {
  /** What reasons call the hook. A bundle uses its source's file name. Default: the event's name. */
  name?: string;
}

/**
 * Runs a hook in this process as its bundle would run it, with the same deadline, and says what
 * Codex would make of the answer. If a matcher that lists names leaves the input out, Codex would
 * not call the hook, so the verdict is no opinion. A regex matcher is not applied.
 *
 * @param input - An input, or the exact text of stdin.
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
  if (!verdict.error || !answer.stderr) return verdict;
  // Codex hides a failed hook's stderr, but whoever reads a failed test needs it.
  return { ...verdict, error: `${verdict.error}: ${answer.stderr.trim()}` };
}

/** Like {@link runHook}, but gives the stdout, stderr and exit code, whatever the matcher. */
export async function hookAnswer(
  hook: AnyHook,
  input: HookInput | string,
  options: RunHookOptions = {},
): Promise<HookAnswer> {
  const readStdin = (): string => (typeof input === "string" ? input : JSON.stringify(input));
  const answer = await answerInProcess(hook, readStdin, { name: options.name });
  return { stdout: answer.stdout, stderr: answer.stderr, exitCode: answer.exitCode };
}

/** Text, or the input of another event, always reaches the hook, which says what is wrong with it. */
function isLeftOut({ hookEventName, matcher }: AnyHook, input: HookInput | string): boolean {
  if (typeof input === "string" || input?.hook_event_name !== hookEventName) return false;
  return !matcherApplies(hookEventName, matcher, input);
}
