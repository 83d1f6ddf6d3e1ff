import type { AnyHook } from "@codex-kit/hooks";
import type { DecisionOutcome } from "@codex-kit/hooks/decisions";
import {
  answerFor,
  type Decision,
  decideInProcess,
  originOf,
  outcomesOf,
} from "@codex-kit/hooks/internal";
import { type HookAnswer, type HookInput, judgeHook, type Verdict } from "@codex-kit/protocol";
import { matcherApplies } from "@codex-kit/protocol/internal";

/** How to run a hook in this process. */
export interface RunHookOptions {
  /** What reasons call the hook. A bundle uses its source's file name. Default: the event's name. */
  name?: string;
}

/** What Codex would make of a hook's answer, and what the decision log would say of the call. */
export interface HookVerdict extends Verdict {
  /** The outcome of each line that the log would get, such as `saved` or `unchecked`. */
  outcomes: DecisionOutcome[];
}

/**
 * Runs a hook in this process as its bundle would run it, with the same deadline, and says what
 * Codex would make of the answer. If the matcher leaves the input out, Codex would not call the
 * hook, so the verdict is no opinion. A guard saves nothing here and never asks git: it assumes
 * that there is work to lose.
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
): Promise<HookVerdict> {
  if (originOf(hook) && isLeftOut(hook, input)) {
    return withOutcomes({ status: "completed", decision: "none" }, []);
  }
  const decision = await decide(hook, input, options);
  const answer = answerFor(hook, decision);
  const verdict = judgeHook(hook.hookEventName, answer);
  // Codex hides a failed hook's stderr, but whoever reads a failed test needs it.
  if (verdict.error && answer.stderr) verdict.error = `${verdict.error}: ${answer.stderr.trim()}`;
  return withOutcomes(verdict, outcomesOf(hook.hookEventName, decision));
}

/**
 * Like the verdict's other fields, an empty list does not show. So a test can compare the verdict of
 * a silent hook with `{ status, decision }` alone, as the scaffolded tests do.
 */
function withOutcomes(verdict: Verdict, outcomes: DecisionOutcome[]): HookVerdict {
  const property = { value: outcomes, enumerable: outcomes.length > 0 };
  return Object.defineProperty(verdict, "outcomes", property) as HookVerdict;
}

/** Like {@link runHook}, but gives the stdout, stderr and exit code, whatever the matcher. */
export async function hookAnswer(
  hook: AnyHook,
  input: HookInput | string,
  options: RunHookOptions = {},
): Promise<HookAnswer> {
  const { stdout, stderr, exitCode } = answerFor(hook, await decide(hook, input, options));
  return { stdout, stderr, exitCode };
}

function decide(
  hook: AnyHook,
  input: HookInput | string,
  { name }: RunHookOptions = {},
): Promise<Decision> {
  const readStdin = (): string => (typeof input === "string" ? input : JSON.stringify(input));
  return decideInProcess(hook, readStdin, { name });
}

/** Text, or the input of another event, always reaches the hook, which says what is wrong with it. */
function isLeftOut({ hookEventName, matcher }: AnyHook, input: HookInput | string): boolean {
  if (typeof input === "string" || input?.hook_event_name !== hookEventName) return false;
  return !matcherApplies(hookEventName, matcher, input);
}
