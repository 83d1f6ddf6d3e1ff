import type { Session } from "./types.js";
import { addUsage } from "./usage.js";

/** Adds a later file of a thread to its session. Reverting a turn makes Codex start such a file. */
export function appendSession(session: Session, later: Session): void {
  const knownTurns = new Set(session.turns.map((turn) => turn.id));
  for (const turn of later.turns) {
    if (knownTurns.has(turn.id)) continue;
    session.turns.push(turn);
    session.prompts.push(...turn.prompts);
    session.unreadableCalls += turn.unreadableCalls;
    if (turn.usage) session.usage = addUsage(session.usage, turn.usage);
  }
  const newCalls = later.calls.filter((call) => !knownTurns.has(call.turnId));
  session.calls = session.calls.concat(newCalls);
  session.problems = session.problems.concat(later.problems);
  session.updatedAt = later.updatedAt;
}
