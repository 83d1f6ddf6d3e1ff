import { HOOK_EVENTS, type HookEventName } from "@codex-kit/protocol";
import type { Session, SessionCall, SessionTurn } from "@codex-kit/protocol/sessions";

/** A past call or prompt that a hook can be asked about. */
export interface Moment {
  session: Session;
  /** The path of the session's file. */
  file: string;
  turn: SessionTurn | undefined;
  time: string | undefined;
  call?: SessionCall;
  prompt?: string;
}

/** What in a session fires an event, if a session records that. */
export function subjectOf(event: HookEventName): "call" | "prompt" | undefined {
  const { subject = [] } = HOOK_EVENTS[event];
  if (subject.includes("tool_input")) return "call";
  return subject.includes("prompt") ? "prompt" : undefined;
}

/** The calls or the prompts of a session, from `since` on. */
export function momentsOf(
  session: Session,
  file: string,
  subject: "call" | "prompt",
  since: Date | undefined,
): Moment[] {
  const moments = subject === "call" ? callsOf(session, file) : promptsOf(session, file);
  return moments.filter(({ time }) => isSince(time, since));
}

/** What has no recorded time is taken to be recent enough. */
export function isSince(time: string | undefined, since: Date | undefined): boolean {
  return since === undefined || time === undefined || new Date(time) >= since;
}

function callsOf(session: Session, file: string): Moment[] {
  const turns = new Map(session.turns.map((turn) => [turn.id, turn]));
  return session.calls.map((call) => {
    return { session, file, turn: turns.get(call.turnId), time: call.time, call };
  });
}

function promptsOf(session: Session, file: string): Moment[] {
  return session.turns.flatMap((turn) =>
    turn.prompts.map((prompt) => ({ session, file, turn, time: turn.startedAt, prompt })),
  );
}
