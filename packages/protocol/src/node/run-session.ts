import type { QueryResult } from "../exec/query-result.js";
import { readRun } from "../exec/read.js";
import type { RunOptions, TokenUsage } from "../exec/types.js";
import { matchingTurns } from "../join/match-turn.js";
import { MAX_TURNS, type StreamTurn, StreamTurns } from "../join/stream-turns.js";
import { commandKey } from "../sessions/command-key.js";
import { appendSession } from "../sessions/join-files.js";
import { hasStarted } from "../sessions/new-call.js";
import { SHELL_TOOL } from "../sessions/tool-requests.js";
import type { Session, SessionCall, SessionTurn } from "../sessions/types.js";
import { addUsage } from "../sessions/usage.js";
import { errorMessage } from "../support/errors.js";
import { codexHome } from "./codex-home.js";
import { findSessions, type SessionQuery } from "./find-sessions.js";
import { readSessionFile } from "./session-file.js";

/** A call that a run made. One that failed has the end of its `output`. */
export interface RunCall extends SessionCall {
  /** The id of the subagent that made the call, if one did. */
  agentId?: string;
  /** False for what the stream leaves out: denied and refused calls, subagents, some failures. */
  isInStream: boolean;
}

/** What Codex's session files say of a run. */
export interface RunSession {
  /** The ids of the stream's threads. A file can hold several runs. */
  threadIds: string[];
  /** The run's own turns, without the other turns of a resumed thread. */
  turns: SessionTurn[];
  /** The turns that subagents took for them. */
  subagentTurns: SessionTurn[];
  /** The calls of both, the main thread's first. */
  calls: RunCall[];
  /** The tokens of `turns`. The stream gives the thread's total, and nothing for a failed turn. */
  usage?: TokenUsage;
  /** The tokens of `subagentTurns`. */
  subagentUsage?: TokenUsage;
  /** The commit that was checked out when the run started, if the run started its thread. */
  commit?: string;
  /** Why the files do not show the whole run, as sentences. It is empty if they do. */
  gaps: string[];
}

/** The summary of a stream, and what the session files add to it. */
export interface RunWithSession extends QueryResult {
  session: RunSession;
}

/**
 * Like `readRun`, and then joins the stream with its own turns of the session file and with its
 * subagents' files. If they are missing, as under `--ephemeral`, `session.gaps` says so.
 *
 * @param options - Those of `readRun`, and `home`, which names another Codex home.
 * @example
 * const { session } = await readRunWithSession(process.stdin);
 * const refused = session.calls.filter((call) => call.refusal !== undefined);
 */
export async function readRunWithSession(
  source: Parameters<typeof readRun>[0],
  options: RunOptions & { home?: string } = {},
): Promise<RunWithSession> {
  const stream = new StreamTurns();
  const run = await readRun(source, {
    ...options,
    onEvent(event) {
      stream.add(event);
      options.onEvent?.(event);
    },
  });

  const join = new SessionJoin(options.home ?? codexHome());
  await join.addStream(stream);
  return { ...run, session: join.result };
}

class SessionJoin {
  readonly result: RunSession = {
    threadIds: [],
    turns: [],
    subagentTurns: [],
    calls: [],
    gaps: [],
  };
  readonly #home: string;

  constructor(home: string) {
    this.#home = home;
  }

  async addStream({ threadIds, turns, isOverLimit }: StreamTurns): Promise<void> {
    this.result.threadIds = [...threadIds];
    if (isOverLimit) {
      this.#addGap(`The stream has more than ${MAX_TURNS} turns, so no session is read for it.`);
      return;
    }
    if (turns.length === 0) this.#addGap("The stream has no thread.started event.");
    for (const id of this.result.threadIds) {
      const ofThread = turns.filter((turn) => turn.threadId === id);
      await this.#addThread(id, ofThread);
    }
  }

  async #addThread(id: string, streamTurns: StreamTurn[]): Promise<void> {
    const sessions = await this.#readSessions({ id });
    const session = sessions.find((candidate) => candidate.id === id);
    if (!session) {
      const causes = "Codex ran with --ephemeral, or with another CODEX_HOME";
      this.#addGap(`${this.#home} has no session file of this run: ${causes}.`);
      return;
    }

    const subagents = await this.#readSessions({ rootId: id });
    let candidates = session.turns;
    for (const streamed of streamTurns) {
      const [turn, ...others] = matchingTurns(streamed, candidates, session);
      if (!turn || others.length > 0) {
        const fitting = turn ? "Several turns" : "No turn";
        this.#addGap(`${fitting} of the session ${id} could be the one in this stream.`);
        continue;
      }
      candidates = candidates.filter((other) => other !== turn);
      this.#addTurn(turn, session, streamed);
      const nextTurn = session.turns[session.turns.indexOf(turn) + 1];
      for (const subagent of subagents) {
        const ownTurns = subagent.turns.filter((other) => worksFor(other, turn, nextTurn));
        for (const own of ownTurns) {
          // A review runs in a subagent, whose turn the main thread and the stream show as theirs.
          this.#addSubagentTurn(own, subagent, own.id === turn.id ? streamed : undefined);
        }
      }
      for (const agentId of streamed.agentIds) {
        const hasFile = subagents.some((subagent) => subagent.id === agentId);
        if (!hasFile) this.#addGap(`${this.#home} has no session file of the subagent ${agentId}.`);
      }
    }
  }

  #addTurn(turn: SessionTurn, session: Session, streamed: StreamTurn): void {
    const { result } = this;
    if (result.turns.length === 0 && turn === session.turns[0]) result.commit = session.commit;
    result.turns.push(turn);
    if (turn.usage) result.usage = addUsage(result.usage, turn.usage);
    for (const call of callsOf(turn, session, streamed)) result.calls.push(call);
  }

  #addSubagentTurn(turn: SessionTurn, subagent: Session, streamed?: StreamTurn): void {
    const { result } = this;
    result.subagentTurns.push(turn);
    if (turn.usage) result.subagentUsage = addUsage(result.subagentUsage, turn.usage);
    for (const call of callsOf(turn, subagent, streamed)) {
      result.calls.push({ ...call, agentId: subagent.id });
    }
  }

  /** Reads each thread that the query finds as one session, however many files it has. */
  async #readSessions(query: SessionQuery): Promise<Session[]> {
    const onUnreadable = (path: string, error: unknown): void =>
      this.#addGap(`${path} cannot be read: ${errorMessage(error)}`);
    const sessions = new Map<string | undefined, Session>();
    for (const { id, path } of await findSessions({ ...query, home: this.#home, onUnreadable })) {
      try {
        const session = await readSessionFile(path, { keepOutput: "failures" });
        const [problem] = session.problems;
        if (problem) this.#addGap(`${path} is damaged. ${problem.message}`);
        const earlier = sessions.get(id);
        if (earlier) appendSession(earlier, session);
        else sessions.set(id, { ...session, id });
      } catch (error) {
        onUnreadable(path, error);
      }
    }
    return [...sessions.values()];
  }

  #addGap(sentence: string): void {
    if (!this.result.gaps.includes(sentence)) this.result.gaps.push(sentence);
  }
}

function callsOf(turn: SessionTurn, { calls }: Session, streamed?: StreamTurn): RunCall[] {
  return calls
    .filter((call) => call.turnId === turn.id)
    .map((call) => ({ ...call, isInStream: streamed !== undefined && isInStream(call, streamed) }));
}

function isInStream(call: SessionCall, { failedCommands, runningCommands }: StreamTurn): boolean {
  if (!hasStarted(call)) return false;
  // Codex drops a command that fails at once with words that the sandbox might have caused.
  // One that was still running at the end is killed, and the stream does show its start.
  const hasFailed = call.tool === SHELL_TOOL && (call.exitCode ?? 0) > 0;
  if (!hasFailed) return true;
  const key = commandKey(call.input.command);
  return failedCommands.has(key) || runningCommands.has(key);
}

/**
 * Whether a subagent's turn belongs to a turn of the main thread. Older versions of Codex do not
 * record this. But a subagent lives in its parent's process, so it works before the next turn.
 */
function worksFor(turn: SessionTurn, parentTurn: SessionTurn, nextTurn?: SessionTurn): boolean {
  if (turn.id === parentTurn.id) return true;
  if (turn.rootTurnId !== undefined) return turn.rootTurnId === parentTurn.id;
  const startOf = ({ startedAt = "" }: SessionTurn): number => Date.parse(startedAt);
  const isBeforeNext = nextTurn === undefined || startOf(turn) < startOf(nextTurn);
  return isBeforeNext && startOf(turn) >= startOf(parentTurn);
}
