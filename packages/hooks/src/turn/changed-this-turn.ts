import type { Opaque } from "@codex-kit/analysis";
import { fs, hasStarted } from "@codex-kit/protocol/internal";
import type { Session, SessionTurn } from "@codex-kit/protocol/sessions";
import { readSession } from "@codex-kit/protocol/sessions";
import { changesOfCall, type TurnChanges } from "./call-changes.js";

/** The fields of a Stop or SubagentStop input that say which turn is ending. */
export interface TurnInput {
  turn_id: string;
  cwd: string;
  transcript_path: string | null;
  agent_transcript_path?: string | null;
}

/**
 * Which files this turn's calls changed, and whether there may be others. It reads the session's
 * transcript and never throws. Nothing changed only if both `files` and `opaque` are empty.
 *
 * @example
 * const { files, opaque } = await changedThisTurn(input);
 * if (files.length === 0 && opaque.length === 0) return;
 */
export async function changedThisTurn(input: TurnInput): Promise<TurnChanges> {
  // For a subagent, `transcript_path` is its parent's.
  const path =
    "agent_transcript_path" in input ? input.agent_transcript_path : input.transcript_path;
  if (!path) return unknownChanges(input, "the turn has no transcript");

  let session: Session;
  try {
    session = await readSession(fs.createReadStream(path));
  } catch (error) {
    return unknownChanges(input, `the transcript could not be read: ${error}`);
  }
  const turn = session.turns.findLast(({ id }) => id === input.turn_id);
  if (!turn) return unknownChanges(input, "the transcript does not hold this turn");

  const calls = session.calls.filter((call) => call.turnId === turn.id && hasStarted(call));
  const changes = calls.map((call) => changesOfCall(call, input.cwd));
  return {
    files: [...new Set(changes.flatMap(({ files }) => files))],
    opaque: [...changes.flatMap(({ opaque }) => opaque), ...gapsIn(session, turn)],
  };
}

function unknownChanges(input: TurnInput, why: string): TurnChanges {
  return { files: [], opaque: [{ text: input.turn_id, why }] };
}

/** What the turn may have done that is not among its calls. */
function gapsIn(session: Session, turn: SessionTurn): Opaque[] {
  const reasons: string[] = [];
  if (turn.unreadableCalls > 0) reasons.push("some of the turn's calls could not be read");
  if (turn.stdinWrites > 0) {
    reasons.push("the model typed into a running process, or waited for one");
  }
  if (session.problems.length > 0) reasons.push("some lines of the transcript are damaged");
  return reasons.map((why) => ({ text: turn.id, why }));
}
