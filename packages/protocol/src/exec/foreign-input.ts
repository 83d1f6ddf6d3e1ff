import type { JsonObject } from "../jsonl/json.js";
import { isRecord } from "../support/is-record.js";

/** What an input with no Codex event looks like. */
export type ForeignFormat = "retired" | "rollout" | "other_json" | "text";

const DESCRIPTIONS: Record<ForeignFormat, { looksLike: string; advice: string }> = {
  retired: {
    looksLike: "the retired {id, msg} format of early Codex versions",
    advice: "Upgrade Codex and run `codex exec --json` again",
  },
  rollout: {
    looksLike: "a rollout file from Codex's sessions folder",
    advice: "Read it with `codex-kit sessions`, or save the stdout of `codex exec --json` instead",
  },
  other_json: {
    looksLike: "other JSON, or JSON that was reformatted",
    advice: "Pass the stdout of `codex exec --json` unchanged, one event a line",
  },
  text: {
    looksLike: "plain text, such as output made without --json or an error from Codex",
    advice: "Pass the stdout of `codex exec --json`",
  },
};

/** The input has lines, but none is an event of `codex exec --json`. */
export class StreamFormatError extends Error {
  override readonly name = "StreamFormatError";
  readonly format: ForeignFormat;

  constructor(format: ForeignFormat, firstLine: string) {
    const { looksLike, advice } = DESCRIPTIONS[format];
    super(
      `No Codex event was found. The input looks like ${looksLike}. ${advice}. ` +
        `It starts: ${JSON.stringify(firstLine)}`,
    );
    this.format = format;
  }
}

/** Codex writes each event's type first, so every line of its own starts with this. */
export const EVENT_START = '{"type":"';

const ROLLOUT_TYPES: ReadonlySet<unknown> = new Set([
  "session_meta",
  "turn_context",
  "response_item",
  "event_msg",
  "compacted",
]);

/** Recognises a line of one of Codex's other formats. One such line gives the whole file away. */
export function codexFormatOf(line: JsonObject): ForeignFormat | undefined {
  if ("id" in line && isRecord(line.msg) && "type" in line.msg) return "retired";
  if ("payload" in line && ROLLOUT_TYPES.has(line.type)) return "rollout";
  // The earliest session files had no envelope, and wrote this marker between their records.
  if (line.record_type === "state") return "rollout";
  return undefined;
}

/**
 * Whether an event type belongs to another program. A new type in one of Codex's own families,
 * such as `turn.paused`, is taken to come from a newer Codex.
 */
export function isForeignType(type: string): boolean {
  return type !== "error" && !/^(thread|turn|item)\./.test(type);
}

/** Whether a line that cannot be parsed still shows that it is another program's event. */
export function startsForeignEvent(line: string): boolean {
  const type = /^\{"type": ?"([^"]+)"/.exec(line)?.[1];
  return type !== undefined && type !== "session.created" && isForeignType(type);
}

const CODEX_LOG_STARTS = [
  /^\d{4}-\d\d-\d\dT[\d:.]+Z +[A-Z]+ /i,
  /^Reading (additional input|prompt) from stdin/i,
  /^(warning|error): /i,
];

/** Whether a line starts a message that Codex writes to stderr, which `2>&1` mixes in. */
export function startsCodexLog(line: string): boolean {
  return CODEX_LOG_STARTS.some((start) => start.test(line));
}
