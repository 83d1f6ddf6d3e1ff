import { totalTokens } from "@codex-kit/protocol";
import type { SessionCall, SessionTurn } from "@codex-kit/protocol/sessions";
import { groupBy } from "../../group-by.js";
import { localMinute } from "../../local-time.js";
import { table } from "../../text/layout.js";
import { count } from "../../text/phrases.js";
import type { Thread } from "./threads.js";
import { brief, describeCall, tokenCount } from "./wording.js";

const MESSAGE_WIDTH = 500;
const CALL_WIDTH = 200;

/** What happened in a session, turn by turn, as lines for a terminal. */
export function storyOf(thread: Thread): string[] {
  const callsByTurn = groupBy(thread.calls, (call) => call.turnId);
  const turns = thread.turns.flatMap((turn, index) =>
    turnLines(turn, index + 1, callsByTurn.get(turn.id) ?? []),
  );
  return [...table(factsOf(thread)), ...turns];
}

function factsOf(thread: Thread): string[][] {
  const denials = thread.calls.filter((call) => call.denial !== undefined);
  const facts = [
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

function turnLines(turn: SessionTurn, number: number, calls: SessionCall[]): string[] {
  const heading = [`Turn ${number}`, localMinute(turn.startedAt)];
  if (turn.status) heading.push(turn.status);
  if (turn.usage) heading.push(`${tokenCount(totalTokens(turn.usage))} tokens`);

  const prompts = turn.prompts.map((prompt) => `User: ${brief(prompt, MESSAGE_WIDTH)}`);
  const events = [...prompts, ...calls.map(callLine)];
  if (turn.unreadableCalls > 0) {
    events.push(`  (${count(turn.unreadableCalls, "more call")} could not be read)`);
  }
  if (turn.answer) events.push(`Codex: ${brief(turn.answer, MESSAGE_WIDTH)}`);
  if (turn.error) events.push(`Error: ${brief(turn.error, MESSAGE_WIDTH)}`);
  return ["", heading.join(", "), ...events.map((event) => `  ${event}`)];
}

function callLine({ tool, input, denial, rejection, exitCode }: SessionCall): string {
  const line = `  ${brief(describeCall(tool, input), CALL_WIDTH)}`;
  if (denial !== undefined) return `${line}  (denied: ${brief(denial, CALL_WIDTH)})`;
  if (rejection !== undefined) return `${line}  (refused by Codex)`;
  return exitCode ? `${line}  (exit ${exitCode})` : line;
}
