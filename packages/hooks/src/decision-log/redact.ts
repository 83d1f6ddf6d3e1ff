// What the log may say of a call: no prompt, no patch's content, and no well-known kind of secret.
import { isRecord } from "../is-record.js";
import { maskSecrets } from "../secrets/index.js";

const MAX_TEXT_LENGTH = 1000;
/** Masking comes before the cut, which could leave half a secret that no pattern knows. */
const MAX_MASKED_LENGTH = 16 * MAX_TEXT_LENGTH;
/** A shorter text, such as the prompt "go", is too likely to be in a reason by chance. */
const MIN_PRIVATE_LENGTH = 12;

const PATCH_START = "*** Begin Patch";
const PATCH_HEADER = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;

type Input = Record<string, unknown>;

/** The command, the paths of a patch, or else the tool's name. Other events have no subject. */
export function subjectOf(input: Input): string | undefined {
  if (typeof input.tool_name !== "string") return undefined;
  const command = commandIn(input);
  if (command === undefined) return input.tool_name;

  // A patch can also come through the shell, as a heredoc or an argument.
  const patchStart = input.tool_name === "apply_patch" ? 0 : command.indexOf(PATCH_START);
  if (patchStart === -1) return redact(command);
  const patchPaths = [...command.matchAll(PATCH_HEADER)].map(([, path = ""]) => path.trim());
  return redact(command.slice(0, patchStart) + patchPaths.join(", "));
}

/** A reason or an error as the log may hold it. A hook may have quoted its input there. */
export function redactQuoting(text: string, input: Input): string {
  const command = commandIn(input);
  const isPatch = input.tool_name === "apply_patch" || command?.includes(PATCH_START);
  const privateText = isPatch ? command : input.prompt;
  if (typeof privateText !== "string" || privateText.length < MIN_PRIVATE_LENGTH) {
    return redact(text);
  }
  return redact(text.replaceAll(privateText, isPatch ? "[patch]" : "[prompt]"));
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
