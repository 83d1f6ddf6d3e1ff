import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import {
  type LineProblem,
  type QueryResult,
  type ThreadItem,
  type TokenUsage,
  type TurnFailure,
  totalTokens,
} from "@codex-kit/protocol";
import type { RunCall, RunSession, RunWithSession } from "@codex-kit/protocol/node";
import type { Mask } from "../../text/mask.js";
import { count } from "../../text/phrases.js";
import type { Report, Verdict } from "./format.js";

// The sentences that several formats share. They are not escaped, and masked only if they take a mask.

export const EMPTY_INPUT =
  "Codex wrote nothing. It may have stopped before its first event, so look at its stderr.";

const WITHOUT_SESSION =
  "So refused calls and subagents are missing, and the tokens and decisions are the whole thread's.";

const SHOWN_PROBLEMS = 20;
/** The parser quotes this much of a line that it cannot read. */
const QUOTED_LINE_LENGTH = 200;

export function statusText({ status, failure }: QueryResult): string {
  if (failure) return `failed (${failureTraits(failure)}): ${failure.message}`;
  if (status === "incomplete") return "incomplete: the stream ends before its turn does";
  return status;
}

function failureTraits({ kind, retryable, retryAt, retryAfterMs }: TurnFailure): string {
  if (retryAt !== undefined) return `${kind}, retry at ${retryAt}`;
  if (retryAfterMs !== undefined) return `${kind}, retry in ${retryAfterMs / 1000} s`;
  return retryable ? `${kind}, a retry may help` : kind;
}

/** The tokens of the run's own turns. Without its session, only the thread's total is known. */
export function ownUsage({ session, usage }: RunWithSession): TokenUsage | undefined {
  // A blocked prompt uses nothing, which the stream says and the session does not.
  const isFromStream = session.turns.length === 0 || totalTokens(usage) === 0;
  return session.usage ?? (isFromStream ? usage : undefined);
}

/** The running total of the run's thread, which includes earlier turns. */
export function threadTokens({ session, usage }: RunWithSession): number | undefined {
  return totalTokens(session.turns.at(-1)?.threadUsage ?? usage);
}

/** The run's own tokens, and then any other counts with their labels. */
export function tokenTexts(run: RunWithSession): string[] {
  const own = ownUsage(run);
  const texts = [usageText(own)];
  const ofSubagents = totalTokens(run.session.subagentUsage);
  if (ofSubagents) texts.push(`${ofSubagents} more in subagents`);
  const ofThread = threadTokens(run) ?? 0;
  if (ofThread > (totalTokens(own) ?? 0)) texts.push(`${ofThread} in the whole thread`);
  return texts;
}

function usageText(usage: TokenUsage | undefined): string {
  const total = totalTokens(usage);
  if (!usage || total === undefined) return "unknown";

  let input = `${usage.input_tokens ?? "?"} in`;
  if (usage.cached_input_tokens) input += `, of which ${usage.cached_input_tokens} cached`;
  let output = `${usage.output_tokens ?? "?"} out`;
  if (usage.reasoning_output_tokens) {
    output += `, of which ${usage.reasoning_output_tokens} reasoning`;
  }
  return `${total} (${input}; ${output})`;
}

/** The last message of a turn that did not complete is not its answer. */
export function resultHeading(run: QueryResult): string {
  return run.status === "completed" ? "Answer" : "Last message";
}

export function unfinishedText(item: ThreadItem, mask: Mask): string {
  if (item.type !== "command_execution") return item.type;
  return mask.outline({ command: item.command }).command;
}

export function refusedCalls({ calls }: RunSession): RunCall[] {
  return calls.filter((call) => call.refusal !== undefined);
}

export function problemTexts({ run, problemCount }: Report): string[] {
  const texts = run.problems
    .slice(0, SHOWN_PROBLEMS)
    .map(withoutCutWord)
    .map(({ message, text }) => `${message} ${text}`);
  const unshown = problemCount - texts.length;
  if (unshown > 0) {
    texts.push(`${count(unshown, "more line")} could not be read. --json lists them.`);
  }
  return texts;
}

/** Half a secret would not be masked, so a quotation that was cut loses its last word. */
export function withoutCutWord(problem: LineProblem): LineProblem {
  if (problem.text.length < QUOTED_LINE_LENGTH) return problem;
  return { ...problem, text: problem.text.replace(/[\w+/=.-]*$/, "…") };
}

/** Counts records by outcome, such as "2 denied, 1 gave-up". */
export function outcomeTotals(records: DecisionRecord[]): string {
  const totals = new Map<string, number>();
  for (const { outcome } of records) totals.set(outcome, (totals.get(outcome) ?? 0) + 1);
  return [...totals].map(([outcome, total]) => `${total} ${outcome}`).join(", ");
}

/** Says what the report cannot see. */
export function caveats({ run, isEmpty, decisions, changes }: Report): string[] {
  if (isEmpty) return [];
  const { gaps, turns } = run.session;
  const texts = decisions.fault ? [decisions.fault, ...gaps] : [...gaps];
  if (turns.length === 0) texts.push(WITHOUT_SESSION);
  if (changes.doubt) texts.push(changes.doubt);
  if (decisions.skipped > 0) {
    texts.push(`Skipped ${count(decisions.skipped, "damaged line")} in the decision log.`);
  }
  return texts;
}

/** Says why `--fail-on` does not pass a run. It is empty if it does. */
export function verdictTexts({ failures, doubts }: Verdict): string[] {
  const texts = doubts.map((doubt) => `--fail-on cannot check this run. ${doubt}`);
  if (failures.length > 0) texts.unshift(`--fail-on fails this run: ${failures.join(", ")}.`);
  return texts;
}
