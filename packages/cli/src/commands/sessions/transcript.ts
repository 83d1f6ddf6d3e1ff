import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import { hasStarted, requestIn } from "@codex-kit/protocol/internal";
import type { SessionCall, SessionTurn } from "@codex-kit/protocol/sessions";
import { groupBy } from "../../group-by.js";
import { endingOf } from "../../text/calls.js";
import { codeBlock, codeSpan, decisionEntry, outputBlock } from "../../text/markdown.js";
import { count } from "../../text/phrases.js";
import { factsOf, turnHeading } from "./story.js";
import type { Thread } from "./threads.js";

/** The most bytes of a prompt, an answer, a command or a patch. */
const TEXT_BYTES = 100_000;
/** The most characters of a call's output. */
const OUTPUT_LENGTH = 4_000;

/**
 * A session as blocks of Markdown: prompts, calls with their results, and the hooks' decisions in
 * their places. Mask the thread and the decisions first.
 */
export function* transcriptOf(thread: Thread, decisions: DecisionRecord[]): Generator<string> {
  yield thread.kind === "subagent" ? "# Subagent" : "# Codex session";
  const facts = factsOf(thread).map(([name, value]) => `- ${name}: ${codeSpan(value)}`);
  yield facts.join("\n");

  const callsByTurn = groupBy(thread.calls, (call) => call.turnId);
  const decisionsByTurn = groupBy(decisions, (record) => record.turnId);
  // The hooks at a session's start and end get no turn id.
  if (thread.kind !== "subagent") yield* decisionList(decisionsByTurn.get(undefined));
  for (const [index, turn] of thread.turns.entries()) {
    yield `## ${turnHeading(turn, index + 1)}`;
    yield* turnBlocks(turn, callsByTurn.get(turn.id) ?? [], decisionsByTurn.get(turn.id) ?? []);
  }
}

function* turnBlocks(
  turn: SessionTurn,
  calls: SessionCall[],
  decisions: DecisionRecord[],
): Generator<string> {
  for (const prompt of turn.prompts) yield* ["### User", codeBlock(requestIn(prompt), TEXT_BYTES)];

  const decisionsByCall = groupBy(decisions, (record) => callOf(record, calls));
  for (const call of calls) yield* callBlocks(call, decisionsByCall.get(call));
  if (turn.unreadableCalls > 0) {
    yield `${count(turn.unreadableCalls, "more call")} could not be read.`;
  }

  if (turn.answer) yield* ["### Codex", codeBlock(turn.answer, TEXT_BYTES)];
  if (turn.error) yield* ["### Error", codeBlock(turn.error, TEXT_BYTES)];
  const others = decisionsByCall.get(undefined);
  if (others) yield* ["### Other decisions", ...decisionList(others)];
}

/** A hook knows a call from a script by another id than the session does. */
function callOf(
  { toolUseId, subject }: DecisionRecord,
  calls: SessionCall[],
): SessionCall | undefined {
  const sameId = calls.find((call) => call.id === toolUseId);
  return sameId ?? calls.find((call) => subject !== undefined && call.input.command === subject);
}

function* callBlocks(call: SessionCall, decisions: DecisionRecord[] = []): Generator<string> {
  const { tool, input, output = "" } = call;
  const ending = endingOf(call);
  yield `### ${callTitle(tool)}${ending ? `: ${ending.label}` : ""}`;

  const isText = (tool === "Bash" || tool === "apply_patch") && typeof input.command === "string";
  const text = isText ? String(input.command).trimEnd() : JSON.stringify(input, null, 2);
  yield codeBlock(text, TEXT_BYTES, tool === "apply_patch" ? "diff" : "text");
  yield* decisionList(decisions);

  // A refused call's output only repeats the reason, and a logged deny has given that already.
  const isExplained = decisions.some((record) => record.outcome === "denied");
  if (isExplained && !hasStarted(call)) return;
  const result = hasStarted(call) && output.trim() !== "" ? output : ending?.reason;
  if (result) yield outputBlock(result, OUTPUT_LENGTH);
}

function callTitle(tool: string): string {
  if (tool === "Bash") return "Command";
  return tool === "apply_patch" ? "Patch" : codeSpan(tool);
}

function decisionList(records: DecisionRecord[] = []): string[] {
  if (records.length === 0) return [];
  return [records.map((record) => `- ${decisionEntry(record)}`).join("\n")];
}
