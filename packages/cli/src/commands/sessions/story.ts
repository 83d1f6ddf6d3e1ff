import { totalTokens } from "@codex-kit/protocol";
import { requestIn } from "@codex-kit/protocol/internal";
import type { SessionCall, SessionTurn } from "@codex-kit/protocol/sessions";
import { groupBy } from "../../group-by.js";
import { localMinute } from "../../local-time.js";
import { describeCall, endingOf } from "../../text/calls.js";
import { table } from "../../text/layout.js";
import { count } from "../../text/phrases.js";
import type { Thread } from "./threads.js";
import { brief, cutTo, tokenCount } from "./wording.js";

const MESSAGE_LENGTH = 2000;
const CALL_WIDTH = 200;

/** What happened in a session, turn by turn, as lines for a terminal. Mask the thread first. */
export function storyOf(thread: Thread): string[] {
  const callsByTurn = groupBy(thread.calls, (call) => call.turnId);
  const turns = thread.turns.flatMap((turn, index) =>
    turnLines(turn, index + 1, callsByTurn.get(turn.id) ?? []),
  );
  return [...table(factsOf(thread)), ...turns];
}

export function factsOf(thread: Thread): [name: string, value: string][] {
  const denials = thread.calls.filter((call) => call.denial !== undefined);
  const facts: [string, string][] = [
    ["Session", thread.id ?? "unknown"],
    ["Started", localMinute(thread.startedAt)],
    ["Project", thread.cwd ?? "unknown"],
    ["Codex", thread.cliVersion ?? "unknown"],
    ["Calls", `${thread.calls.length}, of which ${denials.length} denied`],
    ["Tokens", tokenCount(totalTokens(thread.usage))],
    ["File", thread.path],
  ];
  if (thread.parent) facts.push(["Parent", `${thread.parent} (this is its ${thread.kind})`]);
  return facts;
}

export function turnHeading(turn: SessionTurn, number: number): string {
  const parts = [`Turn ${number}`, localMinute(turn.startedAt)];
  if (turn.status) parts.push(turn.status);
  if (turn.usage) parts.push(`${tokenCount(totalTokens(turn.usage))} tokens`);
  return parts.join(", ");
}

function turnLines(turn: SessionTurn, number: number, calls: SessionCall[]): string[] {
  const prompts = turn.prompts.flatMap((prompt) => messageLines("User", requestIn(prompt)));
  const events = [...prompts, ...calls.map(callLine)];
  if (turn.unreadableCalls > 0) {
    events.push(`  (${count(turn.unreadableCalls, "more call")} could not be read)`);
  }
  if (turn.answer) events.push(...messageLines("Codex", turn.answer));
  if (turn.error) events.push(...messageLines("Error", turn.error));
  return ["", turnHeading(turn, number), ...events.map((event) => `  ${event}`.trimEnd())];
}

/** Later lines are indented further than any line of ours, so that they cannot pass for one. */
function messageLines(speaker: string, text: string): string[] {
  const label = `${speaker}: `;
  const lines = cutTo(text.trim(), MESSAGE_LENGTH).split(/\r?\n/);
  return lines.map((line, index) => (index === 0 ? label : " ".repeat(label.length)) + line);
}

function callLine(call: SessionCall): string {
  const line = `  ${brief(describeCall(call), CALL_WIDTH)}`;
  const ending = endingOf(call);
  if (ending?.reason !== undefined) {
    return `${line}  (${ending.label}: ${brief(ending.reason, CALL_WIDTH)})`;
  }
  return ending && call.exitCode !== 0 ? `${line}  (${ending.label})` : line;
}
