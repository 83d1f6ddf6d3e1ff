import { parsePatch } from "@codex-kit/hooks/files";
import { maskSecrets } from "@codex-kit/hooks/secrets";
import { oneLine } from "../../text/printable.js";

/** Only this much of a text is searched for secrets, which is far more than is ever shown. */
const SEARCHED_LENGTH = 10_000;

/** Recorded text as one line of at most `length` characters, with well-known secrets masked. */
export function brief(text: string, length: number): string {
  const masked = maskSecrets(text.trim().slice(0, SEARCHED_LENGTH));
  const characters = [...oneLine(masked)];
  if (characters.length <= length) return characters.join("");
  return `${characters.slice(0, length - 1).join("")}…`;
}

/** What a call is about: its command, the files of its patch, or its tool and arguments. */
export function describeCall(tool: string, input: Record<string, unknown>): string {
  const { command } = input;
  if (tool === "Bash" && typeof command === "string") return `$ ${command}`;
  if (tool === "apply_patch" && typeof command === "string") {
    const paths = parsePatch(command).hunks.map((hunk) => hunk.path);
    return `apply_patch ${paths.join(", ")}`;
  }
  return `${tool} ${JSON.stringify(input)}`;
}

/** Ids start with their time, so it takes this much of one to tell it from its neighbours. */
export function shortId(id: string | undefined): string {
  return id?.slice(0, 13) ?? "unknown";
}

export function tokenCount(tokens: number | null | undefined): string {
  return tokens?.toLocaleString("en-US") ?? "-";
}
