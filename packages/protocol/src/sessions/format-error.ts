const ADVICE = {
  exec: "the output of `codex exec --json`. Read that with `readRun` or `codex-kit report`",
  compressed:
    "zstd data. Read a .jsonl.zst file with `readSessionFile` from @codex-kit/protocol/node",
  other:
    "something else, or a session that was reformatted. Pass a rollout-*.jsonl file from the " +
    "sessions folder of Codex's home, with one record on each line",
};

/** The input has lines, but it is not a session file. */
export class SessionFormatError extends Error {
  override readonly name = "SessionFormatError";
  /** What the input looks like. */
  readonly format: "exec" | "compressed" | "other";

  constructor(format: SessionFormatError["format"], firstLine: string) {
    const start = JSON.stringify(firstLine.slice(0, 80));
    super(`This is not a Codex session. It looks like ${ADVICE[format]}. It starts: ${start}`);
    this.format = format;
  }
}
