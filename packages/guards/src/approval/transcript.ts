/** The first record of a transcript holds the model's instructions, which are some tens of kB. */
const MAX_HEADER_BYTES = 1024 * 1024;

/** The version of the Codex that began a transcript. Undefined if that cannot be read. */
export function codexVersionIn(transcriptPath: string | null | undefined): string | undefined {
  if (!transcriptPath) return undefined;
  try {
    const header = JSON.parse(firstLineOf(transcriptPath));
    const version = header.type === "session_meta" ? header.payload.cli_version : undefined;
    return typeof version === "string" ? version : undefined;
  } catch {
    // The file is missing or has another format, and neither is a fault of the hook.
    return undefined;
  }
}

function firstLineOf(path: string): string {
  const fs = process.getBuiltinModule("node:fs");
  const file = fs.openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(MAX_HEADER_BYTES);
    const start = buffer.subarray(0, fs.readSync(file, buffer));
    const end = start.indexOf("\n");
    return new TextDecoder().decode(end === -1 ? start : start.subarray(0, end));
  } finally {
    fs.closeSync(file);
  }
}
