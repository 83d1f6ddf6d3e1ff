import { groupBy } from "../../group-by.js";
import { localDay } from "../../local-time.js";
import { describeCall } from "../../text/calls.js";
import { count } from "../../text/phrases.js";
import { brief, shortId } from "../sessions/wording.js";
import type {
  Difference,
  ListedCall,
  ListedDecision,
  ListedOutcome,
  ReplayResults,
} from "./results.js";

/** What the summary calls the hooks, and the things that they were asked about. */
export interface SummaryNames {
  source: string;
  against: string | undefined;
  subject: "call" | "prompt";
}

type Example = ListedCall & Partial<ListedOutcome & Difference>;

const EXAMPLES_PER_GROUP = 3;
const TEXT_WIDTH = 120;

/** The results of a replay, as lines for a terminal. */
export function summaryOf(results: ReplayResults, names: SummaryNames): string[] {
  const seen = `${count(results.calls, names.subject)} in ${count(results.sessions, "session")}`;
  const lines = [`Replayed ${seen} through ${names.source}.`];
  const unmatched = results.calls - results.matched;
  if (unmatched > 0) lines.push(`Codex would not have put ${unmatched} of them to this hook.`);
  if (results.unreadableCalls > 0 && names.subject === "call") {
    const missing = count(results.unreadableCalls, "more call");
    lines.push(`${missing} could not be read from the sessions.`);
  }
  const body = results.differences ? comparison(results, names) : decisions(results);
  const failures = section("The hook broke", results.failed, ({ error }) => error ?? "");
  return lines.concat(body, failures);
}

function decisions(results: ReplayResults): string[] {
  const { denied, rewritten, failed } = results;
  return [
    `${denied.length} denied, ${rewritten.length} rewritten, ${failed.length} failed.`,
    ...section("Denied", denied, ruleOrReason),
    ...section("Would be denied, but the guard only observes", results.wouldDeny, ruleOrReason),
    ...section("Stopped", results.stopped, ruleOrReason),
    ...section("Rewritten", rewritten, ruleOrReason),
    ...section("Approved", results.approved, ruleOrReason),
    ...section("Let through unchecked", results.unchecked, ({ rule }) => rule ?? "unreadable"),
  ];
}

function comparison({ differences = [] }: ReplayResults, names: SummaryNames): string[] {
  if (differences.length === 0) return [`${names.against} makes the same decisions.`];
  return section("Decisions that differ", differences, ({ source, against }) => {
    return `${names.source}: ${label(source)}; ${names.against}: ${label(against)}`;
  });
}

function ruleOrReason({ rule, reason }: ListedDecision): string {
  return rule ?? reason ?? "no rule";
}

function label({ outcome, rule, error }: ListedOutcome): string {
  if (outcome === "denied" && error !== undefined) return "denied (it broke)";
  if (outcome === "none") return "no opinion";
  return rule === null ? outcome : `${outcome} (${rule})`;
}

/** A heading, and under it each group of calls with its size and examples, the largest first. */
function section<Call extends ListedCall>(
  heading: string,
  calls: Call[],
  groupOf: (call: Call) => string,
): string[] {
  if (calls.length === 0) return [];
  const groups = [...groupBy(calls, groupOf)];
  const largestFirst = groups.toSorted(([, a], [, b]) => b.length - a.length);

  const lines = ["", `${heading}: ${calls.length}`];
  for (const [name, group] of largestFirst) {
    lines.push(`  ${group.length} × ${brief(name, TEXT_WIDTH)}`, ...examplesOf(group));
  }
  return lines;
}

/** The latest few calls that differ from each other. */
function examplesOf(calls: Example[]): string[] {
  const examples = new Map<string, string>();
  // Files come in the order of their names or their starts, and a session can be resumed later.
  const oldestFirst = calls.toSorted((a, b) => timeOf(a) - timeOf(b));
  for (const call of oldestFirst.toReversed()) {
    const text = exampleText(call);
    const origin = `${localDay(call.time ?? undefined)}  ${shortId(call.sessionId ?? undefined)}`;
    if (!examples.has(text)) examples.set(text, `      ${brief(origin, TEXT_WIDTH)}  ${text}`);
    if (examples.size === EXAMPLES_PER_GROUP) break;
  }
  return [...examples.values()];
}

function timeOf({ time }: ListedCall): number {
  return Date.parse(time ?? "") || 0;
}

/** A call, and what it was rewritten to. In a comparison, the other hook's rewrite follows. */
function exampleText({ tool, input, updatedInput, source, against }: Example): string {
  if (tool === null) return brief(String(input.prompt), TEXT_WIDTH);
  const describe = (value: object): string =>
    brief(describeCall({ tool, input: { ...value } }), TEXT_WIDTH);

  const parts = [describe(input)];
  const rewrite = updatedInput ?? source?.updatedInput;
  if (rewrite) parts.push(`→  ${describe(rewrite)}`);
  if (against?.updatedInput) parts.push(`(against: ${describe(against.updatedInput)})`);
  return parts.join("  ");
}
