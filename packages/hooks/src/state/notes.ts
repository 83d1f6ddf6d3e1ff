// A guard notes each call that it sees. Codex skips an untrusted hook in silence, so the notes are
// the only evidence that the guard ran.
import { attempt, codexHome, fs, paths } from "@codex-kit/protocol/internal";
import type { Call } from "../call/call.js";
import type { DecisionOutcome } from "../decision-log/record.js";
import { stateFolder } from "./folder.js";
import { Journal } from "./journal.js";

/** A guard's note of one tool call. It is a stored format. */
export interface CallNote {
  toolUseId: string;
  turnId?: string;
  /** The name of the guard's source file, such as `guard.ts`. */
  guard: string;
  /** Whether the guard's bundle lies in the Codex home, as a personal guard's or a plugin's does. */
  isPersonal: boolean;
  /** What the decision log was given. It is empty for a call that simply passed. */
  outcomes: DecisionOutcome[];
}

/** Says that a call ran, and that the guard did not see it. */
interface SkipNote extends Omit<CallNote, "outcomes"> {
  wasSkipped: true;
}

/** The fields of a tool event's input that identify its call. */
export interface NotedInput {
  session_id: string;
  turn_id?: string;
  tool_use_id: string;
}

/** The guard's name, and the path of the bundle that is running. */
type GuardEntry = Pick<Call, "name" | "id">;

/** It never throws, since a call must not fail for want of a note. */
export function noteCall(entry: GuardEntry, input: NotedInput, outcomes: DecisionOutcome[]): void {
  attempt(() => journalOf(input.session_id).add({ ...identify(entry, input), outcomes }));
}

/** Whether a call that has run was kept from the guard to which this lesser entry belongs. */
export function wasSkipped(entry: GuardEntry, input: NotedInput): boolean {
  const journal = journalOf(input.session_id);
  const call = identify(entry, input);
  const isFromThisGuard = (note: CallNote): boolean =>
    note.guard === call.guard && note.isPersonal === call.isPersonal;
  const notes = journal.read(JSON.stringify(call.toolUseId)).filter(isCallNote);
  if (notes.some(isFromThisGuard)) return false;

  try {
    journal.add({ ...call, wasSkipped: true });
    return true;
  } catch {
    // Where no note can be written, the lack of one says nothing.
    return false;
  }
}

/**
 * The calls that guards saw in a session and its subagents, oldest first.
 *
 * @param home - The Codex home. Default: this process's.
 */
export function readNotes(sessionId: string, home?: string): CallNote[] {
  return journalOf(sessionId, home).read().filter(isCallNote);
}

function journalOf(sessionId: string, home?: string): Journal<CallNote | SkipNote> {
  return new Journal(stateFolder("notes", home), sessionId);
}

function isCallNote(note: CallNote | SkipNote): note is CallNote {
  return "outcomes" in note;
}

function identify({ name, id: bundle }: GuardEntry, input: NotedInput): Omit<CallNote, "outcomes"> {
  const isPersonal = liesInCodexHome(bundle);
  return { toolUseId: input.tool_use_id, turnId: input.turn_id, guard: name, isPersonal };
}

function liesInCodexHome(bundle: string): boolean {
  const realPath = (path: string): string => attempt(() => fs.realpathSync.native(path)) ?? path;
  return realPath(bundle).startsWith(realPath(codexHome()) + paths.sep);
}
