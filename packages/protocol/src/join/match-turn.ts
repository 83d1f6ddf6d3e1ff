// A stream has no turn ids, so its turn is found in the session by what both say of it. The time
// plays no part: another process may have resumed the thread since.
import { totalTokens } from "../exec/usage.js";
import { excerpt } from "../jsonl/line-splitter.js";
import { commandKey } from "../sessions/command-key.js";
import { SHELL_TOOL } from "../sessions/tool-requests.js";
import type { Session, SessionCall, SessionTurn } from "../sessions/types.js";
import type { StreamTurn } from "./stream-turns.js";

/**
 * The turns that a stream's turn may be. There are several only if they differ in something that
 * the stream does not show.
 *
 * @param candidates - The turns of the session that no other turn of the stream has taken.
 */
export function matchingTurns(
  streamed: StreamTurn,
  candidates: SessionTurn[],
  session: Session,
): SessionTurn[] {
  const callsOf = (turn: SessionTurn): SessionCall[] =>
    session.calls.filter((call) => call.turnId === turn.id);
  // These can differ for one and the same turn, as when a hook rewrites a command. So they only
  // choose among turns that ended alike.
  const likenesses: ((turn: SessionTurn) => boolean)[] = [
    (turn) => turn.error === streamed.error,
    (turn) => (turn.answer && excerpt(turn.answer)) === streamed.lastMessage,
    (turn) => hasLastCommand(callsOf(turn), streamed),
  ];

  let matches = candidates.filter((turn) => endedAlike(turn, streamed));
  for (const isAlike of likenesses) {
    if (matches.length > 1 && matches.some(isAlike)) matches = matches.filter(isAlike);
  }

  // Of turns in which nothing happened, such as blocked prompts, any one stands for the others.
  const isEmpty = (turn: SessionTurn): boolean => !turn.usage && callsOf(turn).length === 0;
  return matches.every(isEmpty) ? matches.slice(-1) : matches;
}

function endedAlike(turn: SessionTurn, { status, threadUsage }: StreamTurn): boolean {
  if (status === undefined) return turn.status === undefined || turn.status === "interrupted";
  if (turn.status !== status) return false;
  if (status === "failed") return true;
  // The running total grows with every response, so no two turns that got one share it.
  return (totalTokens(turn.threadUsage) ?? 0) === (totalTokens(threadUsage) ?? 0);
}

function hasLastCommand(calls: SessionCall[], { lastCommand }: StreamTurn): boolean {
  const commands = calls.filter((call) => call.tool === SHELL_TOOL);
  if (lastCommand === undefined) return commands.every((call) => call.exitCode !== 0);
  return commands.some((call) => commandKey(call.input.command) === lastCommand);
}
