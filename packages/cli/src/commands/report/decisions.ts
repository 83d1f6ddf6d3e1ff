import type { DecisionOutcome, DecisionRecord } from "@codex-kit/hooks/decisions";
import {
  type CallNote,
  decisionLogFolder,
  readNotes,
  readUnmaskedDecisions,
} from "@codex-kit/hooks/internal";
import { errorMessage } from "@codex-kit/protocol/internal";
import type { RunCall, RunSession } from "@codex-kit/protocol/node";
import { groupBy } from "../../group-by.js";
import { describeCall } from "../../text/calls.js";

/** What the hooks decided in a run. */
export interface RunDecisions {
  /** Those of the log, oldest first, and then those that only the notes or the session show. */
  records: DecisionRecord[];
  /** The guards' notes of the run's calls. */
  notes: CallNote[];
  /** How many lines of the log were damaged. They may have belonged to any thread. */
  skipped: number;
  /** The log's folder, if it was read. */
  folder?: string;
  /** Why some of the run's decisions may be missing, as a sentence. */
  fault?: string;
}

/** A session does not say which hook denied a call. */
const UNKNOWN_HOOK = "a hook";

/**
 * Finds a run's decisions. Codex gives a hook the thread's id as its session id, also inside a
 * subagent, so a subagent's decisions are found with its parent's.
 */
export async function findDecisions(session: RunSession, since?: Date): Promise<RunDecisions> {
  const isOfRun = turnFilter(session);
  const { records: logged, ...log } = await readLog(session.threadIds, since);
  const notes = session.threadIds.flatMap((id) => readNotes(id)).filter(isOfRun);

  // A hook that could not write the log, or that is not one of ours, has still left these traces.
  let records = logged.filter(isOfRun);
  const isRecent = ({ time }: DecisionRecord): boolean => !since || new Date(time) >= since;
  records = records.concat(onlyInNotes(notes, records, session).filter(isRecent));
  records = records.concat(onlyInSession(session, records).filter(isRecent));
  return { ...log, records, notes };
}

/** Where the run's turns are not all known, every turn of its threads counts. */
function turnFilter(session: RunSession): (entry: { turnId?: string; time?: string }) => boolean {
  if (session.gaps.length > 0) return () => true;
  const turnIds = new Set([...session.turns, ...session.subagentTurns].map((turn) => turn.id));
  const start = Date.parse(session.turns[0]?.startedAt ?? "");
  // The hooks at a session's start and end get no turn id.
  return ({ turnId, time = "" }) => (turnId ? turnIds.has(turnId) : !(Date.parse(time) < start));
}

async function readLog(threadIds: string[], since?: Date): Promise<Omit<RunDecisions, "notes">> {
  const unread = (fault: string) => ({ records: [], skipped: 0, fault });
  const folder = decisionLogFolder();
  if (folder === undefined) {
    return unread("The decision log is off, because CODEX_KIT_DECISIONS says so.");
  }
  // The run has ended, so such a time is a mistake, most likely in its time zone.
  if (since && since.getTime() > Date.now()) {
    return unread(
      `--since ${since.toISOString()} is in the future, so it leaves out every decision.`,
    );
  }
  if (threadIds.length === 0) {
    return unread("The stream has no thread.started event, so its decisions cannot be found.");
  }

  try {
    const wanted = new Set<string | undefined>(threadIds);
    const records: DecisionRecord[] = [];
    const log = readUnmaskedDecisions({ folder, since });
    for await (const record of log) {
      if (wanted.has(record.sessionId)) records.push(record);
    }
    return { records, skipped: log.skipped, folder };
  } catch (error) {
    return unread(`The decision log in ${folder} cannot be read: ${errorMessage(error)}`);
  }
}

function onlyInNotes(
  notes: CallNote[],
  logged: DecisionRecord[],
  { calls }: RunSession,
): DecisionRecord[] {
  const known = new Set(logged.map(({ toolUseId, outcome }) => `${outcome} ${toolUseId}`));
  const callsById = new Map(calls.map((call) => [call.id, call]));
  return notes.flatMap(({ toolUseId, turnId, guard, outcomes }) => {
    const unlogged = [...new Set(outcomes)].filter((one) => !known.has(`${one} ${toolUseId}`));
    const call = callsById.get(toolUseId);
    return unlogged.map((outcome) => ({ ...recordOf(outcome, guard, call), toolUseId, turnId }));
  });
}

function onlyInSession({ calls }: RunSession, known: DecisionRecord[]): DecisionRecord[] {
  const denials = known.filter((record) => record.outcome === "denied");
  const denialsByTurn = groupBy(denials, (record) => record.turnId);
  const deniedCalls = calls.filter((call) => call.denial !== undefined);
  return [...groupBy(deniedCalls, (call) => call.turnId)].flatMap(([turnId, ofTurn]) => {
    const knownIds = new Set(denialsByTurn.get(turnId)?.map((record) => record.toolUseId));
    const unmatched = ofTurn.filter((call) => !knownIds.delete(call.id));
    // A hook knows a call from a script by another id, so each spare record stands for one call.
    return unmatched.slice(knownIds.size).map((call) => recordOf("denied", UNKNOWN_HOOK, call));
  });
}

function recordOf(outcome: DecisionOutcome, hook: string, call?: RunCall): DecisionRecord {
  return {
    version: 1,
    time: call?.time ?? "",
    agentId: call?.agentId,
    turnId: call?.turnId,
    toolUseId: call?.id,
    event: "PreToolUse",
    hook,
    outcome,
    reason: outcome === "denied" ? call?.denial : undefined,
    durationMs: 0,
    subject: call && (call.tool === "Bash" ? String(call.input.command) : describeCall(call)),
  };
}
