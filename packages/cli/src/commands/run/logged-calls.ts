import type { HookEventName } from "@codex-kit/protocol";
import { isRecord, type JsonObject, jsonObjectIn } from "@codex-kit/protocol/internal";
import { UserError } from "../../errors.js";

/** Counts log entries, and keeps only the one that was asked for. */
class Selection {
  count = 0;
  entry: JsonObject | undefined;

  /** @param wanted - The entry's number, from 1. Without it, the last entry is kept. */
  constructor(readonly wanted: number | undefined) {}

  add(entry: JsonObject): void {
    this.count++;
    if (this.wanted === undefined || this.wanted === this.count) this.entry = entry;
  }
}

/** Finds one call in the lines of a hook's log, in memory that does not grow with the log. */
export class LoggedCalls {
  /** Whether any line so far was a log entry. */
  isLog = false;
  readonly #event: HookEventName;
  readonly #starts: Selection;
  /** These stand in for calls in a log that marks no starts, such as another runtime writes. */
  readonly #entries: Selection;
  #lastMarkedCall: string | undefined;

  constructor(event: HookEventName, wanted: number | undefined) {
    this.#event = event;
    this.#starts = new Selection(wanted);
    this.#entries = new Selection(wanted);
  }

  addLine(line: string): void {
    const entry = logEntryIn(line);
    if (!entry) return;
    this.isLog = true;
    if (entry.hookType !== this.#event) return;
    this.#entries.add(entry);

    if (isRecord(entry.context) && entry.context.callStarted === true) {
      this.#lastMarkedCall = callIdOf(entry);
      this.#starts.add(entry);
    } else if (this.#isUnmarkedStart(entry)) {
      this.#starts.add(entry);
    }
  }

  /** The input of the call that was asked for. `origin` names the log. */
  chosenCall(origin: string): { text: string; origin: string } {
    const { count, entry, wanted } = this.#starts.count > 0 ? this.#starts : this.#entries;
    const input = entry?.input;
    if (!isRecord(input)) {
      throw new UserError(
        `${origin} is a log with ${count} ${this.#event} calls, so that one cannot be replayed.`,
      );
    }
    if (!("transcript_path" in input)) {
      throw new UserError(
        `${origin} leaves inputs out. Log with CODEX_HOOKS_LOG_INPUT=1 to replay a call.`,
      );
    }
    const description = `call ${wanted ?? count} of ${count} in ${origin}`;
    return { text: JSON.stringify(input), origin: description };
  }

  /** Bundles of the first release show a call's start only by the wording of their message. */
  #isUnmarkedStart(entry: JsonObject): boolean {
    if (!String(entry.message).endsWith(" was called")) return false;
    // Within a call that was marked, such words are the handler's own.
    return callIdOf(entry) !== this.#lastMarkedCall;
  }
}

function callIdOf({ input }: JsonObject): string {
  if (!isRecord(input)) return "";
  return JSON.stringify([input.session_id, input.turn_id, input.tool_use_id]);
}

function logEntryIn(line: string): JsonObject | undefined {
  // A failed parse is slow, so other lines are passed over first.
  if (!line.includes('"timestamp"')) return undefined;
  const entry = jsonObjectIn(line);
  return entry && "timestamp" in entry && "level" in entry ? entry : undefined;
}
