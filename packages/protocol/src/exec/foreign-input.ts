import { isJsonObject, type JsonObject } from "./shape.js";

/** What an input with no Codex event looks like. */
export type ForeignFormat = "retired" | "rollout" | "other_json" | "text";

const ADVICE: Record<ForeignFormat, string> = {
  retired:
    "the retired {id, msg} format of early Codex versions. Upgrade Codex and run `codex exec --json` again",
  rollout:
    "a rollout file from Codex's sessions folder. Save the stdout of `codex exec --json` instead",
  other_json:
    "other JSON, or JSON that was reformatted. Pass the stdout of `codex exec --json` unchanged, one event a line",
  text: "plain text, such as output made without --json or an error from Codex. Pass the stdout of `codex exec --json`",
};

/** The input has lines, but none is an event of `codex exec --json`. */
export class StreamFormatError extends Error {
  override readonly name = "StreamFormatError";
  readonly format: ForeignFormat;

  constructor(format: ForeignFormat, firstLine: string) {
    super(
      `No Codex event was found. The input looks like ${ADVICE[format]}. It starts: ${JSON.stringify(firstLine)}`,
    );
    this.format = format;
  }
}

/** Codex's other line formats, which one line gives away. */
export function codexFormatOf(value: JsonObject): ForeignFormat | undefined {
  if ("id" in value && isJsonObject(value.msg)) return "retired";
  return "timestamp" in value && "type" in value && "payload" in value ? "rollout" : undefined;
}

/** Whether this starts a message that Codex writes to stderr, which `2>&1` mixes in. */
export function startsCodexLog(line: string): boolean {
  return /^(\d{4}-\d\d-\d\dT[\d:.]+Z +[A-Z]+ |Reading (additional input|prompt) from stdin|(warning|error): )/i.test(
    line,
  );
}
