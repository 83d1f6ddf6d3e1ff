import { stripVTControlCharacters } from "node:util";
import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import {
  type CommandExecution,
  type QueryResult,
  type ThreadItem,
  type TokenUsage,
  type TurnFailure,
  totalTokens,
} from "@codex-kit/protocol";
import { count } from "../../text/phrases.js";
import type { Report } from "./format.js";

// The sentences that several formats share. Nothing here is masked or escaped yet.

export const EMPTY_INPUT =
  "Codex wrote nothing. It may have stopped before its first event, so look at its stderr.";

export const SHELL_WRITES_CAVEAT =
  "Codex lists only the files that its patches changed, and not those written by shell commands.";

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

export function tokensText(usage: TokenUsage | undefined): string {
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

export function commandEnding({ exit_code: exitCode, status }: CommandExecution): string {
  if (typeof exitCode === "number") return `exit ${exitCode}`;
  return status === "completed" ? "no exit" : status;
}

export function changedPathText(path: string, status: string): string {
  return status === "completed" ? path : `${path} (${status})`;
}

export function unfinishedText(item: ThreadItem): string {
  return item.type === "command_execution" ? item.command : item.type;
}

export function problemTexts({ run, problemCount }: Report): string[] {
  const texts = run.problems
    .slice(0, SHOWN_PROBLEMS)
    .map(({ message, text }) => `${message} ${withoutCutWord(text)}`);
  const unshown = problemCount - texts.length;
  if (unshown > 0) {
    texts.push(`${count(unshown, "more line")} could not be read. --json lists them.`);
  }
  return texts;
}

/** Half a secret would not be masked, so a quotation that was cut loses its last word. */
function withoutCutWord(quotation: string): string {
  if (quotation.length < QUOTED_LINE_LENGTH) return quotation;
  return quotation.replace(/[\w+/=.-]*$/, "…");
}

/** Names who decided, such as "guard.ts (git.force-push)". */
export function deciderText({ hook, rule, agentId }: DecisionRecord): string {
  const decider = rule ? `${hook} (${rule})` : hook;
  return agentId ? `${decider} in a subagent` : decider;
}

/** The reason, and the hook's error unless the reason already quotes it. */
export function explanations({ reason, error }: DecisionRecord): string[] {
  const texts: string[] = [];
  if (reason) texts.push(reason);
  if (error && !reason?.includes(error)) texts.push(error);
  // A Stop hook often quotes a test runner, colours and all.
  return texts.map((text) => stripVTControlCharacters(text));
}

/** Counts records by outcome, such as "2 denied, 1 gave-up". */
export function outcomeTotals(records: DecisionRecord[]): string {
  const totals = new Map<string, number>();
  for (const { outcome } of records) totals.set(outcome, (totals.get(outcome) ?? 0) + 1);
  return [...totals].map(([outcome, total]) => `${total} ${outcome}`).join(", ");
}

/** Says why the list of decisions may not be whole. */
export function decisionCaveats({ run, isEmpty, decisions }: Report): string[] {
  if (decisions.logFault) return [decisions.logFault];
  if (run.threadId === undefined && !isEmpty) {
    return ["The stream has no thread.started event, so its decisions cannot be found."];
  }
  if (decisions.skipped > 0) {
    return [`Skipped ${count(decisions.skipped, "damaged line")} in the decision log.`];
  }
  return [];
}

/** Says why `--fail-on` does not pass this run, or returns undefined if it does. */
export function failOnText({ run, decisions }: Report): string | undefined {
  if (decisions.failOn.length === 0) return undefined;
  if (decisions.logFault) return `--fail-on cannot check this run. ${decisions.logFault}`;
  if (run.status === "completed" && run.threadId === undefined) {
    return "--fail-on cannot check this run, because its stream has no thread.started event.";
  }
  if (decisions.failing.length === 0) return undefined;
  return `--fail-on fails this run: ${outcomeTotals(decisions.failing)}.`;
}
