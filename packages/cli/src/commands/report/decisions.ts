import {
  type DecisionOutcome,
  type DecisionRecord,
  decisionLogFolder,
  readDecisions,
} from "@codex-kit/hooks/decisions";

/** What the hooks decided in a run's threads. */
export interface RunDecisions {
  /** Oldest first. */
  records: DecisionRecord[];
  /** The outcomes that `--fail-on` names. */
  failOn: DecisionOutcome[];
  /** The records that have one of those outcomes. */
  failing: DecisionRecord[];
  /** How many lines of the log were damaged. They may have belonged to any thread. */
  skipped: number;
  /** The log's folder, if it was read. */
  folder?: string;
  /** Why the run's decisions cannot be known, as a sentence. */
  logFault?: string;
}

export function noDecisions(failOn: DecisionOutcome[]): RunDecisions {
  return { records: [], failOn, failing: [], skipped: 0 };
}

/**
 * Finds the decisions of these threads in the log. Codex gives a hook the thread's id as its
 * session id, also inside a subagent, so a subagent's decisions are found with its parent's.
 */
export async function findDecisions(
  threadIds: Set<string>,
  failOn: DecisionOutcome[],
  since: Date | undefined,
): Promise<RunDecisions> {
  const decisions = noDecisions(failOn);
  const folder = decisionLogFolder();
  if (folder === undefined) {
    decisions.logFault = "The decision log is off, because CODEX_KIT_DECISIONS says so.";
    return decisions;
  }
  // The run has ended, so such a time is a mistake, most likely in its time zone.
  if (since && since.getTime() > Date.now()) {
    decisions.logFault = `--since ${since.toISOString()} is in the future, so it leaves out every decision.`;
    return decisions;
  }

  try {
    const log = readDecisions({ folder, since });
    for await (const record of log) {
      if (record.sessionId && threadIds.has(record.sessionId)) decisions.records.push(record);
    }
    decisions.skipped = log.skipped;
    decisions.folder = folder;
  } catch (error) {
    decisions.logFault = `The decision log in ${folder} cannot be read: ${(error as Error).message}`;
  }
  decisions.failing = decisions.records.filter((record) => failOn.includes(record.outcome));
  return decisions;
}
