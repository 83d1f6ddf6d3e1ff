// Facts that no hook's input has, and that lie at the start or the end of the session's transcript.
// The file may be missing or have another format, and neither is a fault of the hook.
import type { PostToolUseInput } from "@codex-kit/hooks";
import { attempt, readPart } from "@codex-kit/protocol/internal";

/** The first record holds the model's instructions, and a command's record up to 1 MiB of output. */
const MAX_BYTES = 4 * 1024 * 1024;

/** The version of the Codex that began a transcript. */
export function codexVersionIn(transcriptPath: string | null | undefined): string | undefined {
  const version = attempt(() => {
    const [firstLine = ""] = textOf(transcriptPath, "start").split("\n", 1);
    const header = JSON.parse(firstLine);
    return header.type === "session_meta" ? header.payload.cli_version : undefined;
  });
  return typeof version === "string" ? version : undefined;
}

/** The exit code of the command that has just run. Codex 0.145.0 has not yet recorded it. */
export function exitCodeIn({ transcript_path, tool_use_id }: PostToolUseInput): number | undefined {
  const lines = attempt(() => textOf(transcript_path, "end").split("\n")) ?? [];
  for (const line of lines.filter((one) => one.includes(tool_use_id))) {
    const item = attempt(() => JSON.parse(line).payload.item);
    if (item?.id === tool_use_id && typeof item.exit_code === "number") return item.exit_code;
  }
  return undefined;
}

function textOf(path: string | null | undefined, end: "start" | "end"): string {
  return path ? readPart(path, end, MAX_BYTES).toString() : "";
}
