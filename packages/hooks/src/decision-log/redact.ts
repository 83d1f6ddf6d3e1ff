// What the log may say of a call: no prompt, no patch's content, and no well-known kind of secret.
import { isRecord } from "@codex-kit/protocol/internal";
import { maskSecrets } from "../secrets/index.js";

const MAX_TEXT_LENGTH = 1000;
/**
 * How much of a text is masked before the text is cut to its limit. It is far more than is kept,
 * because no pattern would recognise a secret that had been cut in half.
 */
const MAX_MASKED_LENGTH = 16 * MAX_TEXT_LENGTH;
/** A shorter text, such as the prompt "go", is too likely to be in a reason by chance. */
const MIN_PRIVATE_LENGTH = 12;

const PATCH_START = "*** Begin Patch";
const PATCH_END = "*** End Patch";
const PATCH_ACTION = /\*\*\* (?:Add|Update|Delete) File: /;
const PATCH_HEADER = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;

type Input = Record<string, unknown>;

/** The command, the paths of a patch, or else the tool's name. Other events have no subject. */
export function subjectOf(input: Input): string | undefined {
  if (typeof input.tool_name !== "string") return undefined;
  const command = commandIn(input);
  if (command === undefined) return input.tool_name;

  const patch = patchIn(input);
  if (patch === undefined) return redact(command);
  const patchPaths = [...patch.matchAll(PATCH_HEADER)].map(([, path = ""]) => path.trim());
  return redact(command.replace(patch, () => patchPaths.join(", ")));
}

/** A reason or an error as the log may hold it. A hook may have quoted its input there. */
export function redactQuoting(text: string, input: Input): string {
  const withoutPatch = replaceQuotation(text, patchIn(input), "[patch]");
  return redact(replaceQuotation(withoutPatch, input.prompt, "[prompt]"));
}

/** Finds the private text also if it was trimmed, or written as a JSON string. */
function replaceQuotation(text: string, privateText: unknown, label: string): string {
  if (typeof privateText !== "string") return text;
  const trimmed = privateText.trim();
  if (trimmed.length < MIN_PRIVATE_LENGTH) return text;
  const asJson = JSON.stringify(trimmed).slice(1, -1);
  return text.replaceAll(trimmed, label).replaceAll(asJson, label);
}

/** The call's patch, which can also come through the shell, as a heredoc or an argument. */
function patchIn(input: Input): string | undefined {
  const command = commandIn(input);
  if (command === undefined || input.tool_name === "apply_patch") return command;

  const start = command.indexOf(PATCH_START);
  if (start === -1) return undefined;
  // The patch's own content may mention the end marker, so only the last one counts.
  const end = command.lastIndexOf(PATCH_END);
  const patch = command.slice(start, end > start ? end + PATCH_END.length : undefined);
  // A command that only mentions the start marker, such as a search for it, has no patch.
  return PATCH_ACTION.test(patch) ? patch : undefined;
}

function commandIn({ tool_name: tool, tool_input: toolInput }: Input): string | undefined {
  if (tool !== "Bash" && tool !== "apply_patch") return undefined;
  const command = isRecord(toolInput) ? toolInput.command : undefined;
  return typeof command === "string" ? command : undefined;
}

function redact(text: string): string {
  const masked = maskSecrets(text.slice(0, MAX_MASKED_LENGTH));
  if (masked.length <= MAX_TEXT_LENGTH) return masked;
  return `${masked.slice(0, MAX_TEXT_LENGTH - 1).toWellFormed()}…`;
}
