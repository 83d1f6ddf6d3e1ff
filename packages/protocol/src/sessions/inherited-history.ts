import { asNumber, asText } from "./fields.js";
import type { SessionRecord } from "./records.js";

/** Codex copies a history in one burst, and a model takes longer than this to answer. */
const PAUSE_AFTER_COPY_MS = 1000;
const UUID_V7 = /^([\da-f]{8})-([\da-f]{4})-7/;

/**
 * Tells the records that a fork or a subagent copied from its parent from its own.
 *
 * The paginated format says where the copy ends. The legacy format does not, and it gives the
 * copies new timestamps. But the ids of threads and turns are UUIDv7, which hold the time at which
 * they were made, so the thread's own history starts with the first turn that is not older than it.
 */
export class InheritedHistory {
  readonly #firstOwnOrdinal: number | undefined;
  readonly #threadTime: number;
  #isCopying: boolean;
  /** Early versions have no turn ids. There the copy ends at the first pause between records. */
  #hasTimedTurns = false;
  #previousTime = Number.NaN;

  constructor(meta: SessionRecord) {
    const { payload } = meta;
    this.#firstOwnOrdinal = asNumber(payload.subagent_history_start_ordinal);
    this.#threadTime = timeInId(payload.id) ?? Date.parse(asText(payload.timestamp) ?? "");
    // A paginated fork copies nothing. Its `history_base` points into the parent's file.
    this.#isCopying = Boolean(payload.forked_from_id) && !payload.history_base;
  }

  /** Says that a copy follows, in a file whose own header did not say so. */
  expectCopy(): void {
    this.#isCopying = true;
  }

  /** Whether this record is the parent's. It must be given every record, in order. */
  includes(record: SessionRecord): boolean {
    if (this.#firstOwnOrdinal !== undefined && record.ordinal !== undefined) {
      return record.ordinal < this.#firstOwnOrdinal;
    }
    if (this.#isCopying && this.#startsOwnHistory(record)) this.#isCopying = false;
    return this.#isCopying;
  }

  #startsOwnHistory({ payload, timestamp }: SessionRecord): boolean {
    const turnTime = timeInId(payload.turn_id);
    if (turnTime !== undefined) {
      this.#hasTimedTurns = true;
      return turnTime >= this.#threadTime;
    }
    if (this.#hasTimedTurns) return false;

    const time = Date.parse(timestamp ?? "");
    const pause = time - this.#previousTime;
    this.#previousTime = time;
    return pause > PAUSE_AFTER_COPY_MS && time >= this.#threadTime;
  }
}

/** The time in a UUIDv7, in milliseconds. */
function timeInId(id: unknown): number | undefined {
  const match = UUID_V7.exec(asText(id) ?? "");
  return match ? Number.parseInt(`${match[1]}${match[2]}`, 16) : undefined;
}
