import { isRecord } from "@codex-kit/protocol/internal";
import { patchIn, pathsOfPatch, withoutFileText } from "../secrets/file-text.js";
import type { Masker } from "../secrets/masker.js";

const MAX_TEXT_LENGTH = 1000;
/** How much of a long command is kept from the place that matters. The rest goes to its start. */
const FOCUS_LENGTH = 600;
/** A shorter text, such as the prompt "go", is too likely to be in a reason by chance. */
const MIN_PRIVATE_LENGTH = 12;

/** What the log may say of a call: no prompt, no text that goes into a file, and no secret. */
export class Redactor {
  readonly #input: Record<string, unknown>;
  readonly #masker: Masker;

  constructor(input: Record<string, unknown>, masker: Masker) {
    this.#input = input;
    this.#masker = masker;
  }

  /**
   * The command, the paths of a patch, or else the tool's name. Other events have no subject.
   * @param parsed The command as a hook that parsed it has masked it.
   * @param reason If it quotes a part of a long command, that part is kept.
   */
  subject(parsed: string | undefined, reason = ""): string | undefined {
    const tool = this.#input.tool_name;
    if (typeof tool !== "string") return undefined;
    const command = this.#command();
    if (command === undefined) return tool;
    if (tool === "apply_patch") return cut(this.#masker.text(pathsOfPatch(command)));
    return shorten(this.#masker.text(parsed ?? withoutFileText(command)), reason);
  }

  /** A reason or an error. A hook may have quoted its input there. */
  remark(text: string): string {
    const command = this.#command() ?? "";
    const patch = this.#input.tool_name === "apply_patch" ? command : patchIn(command);
    const withoutPatch = replaceQuotation(text, patch, "[patch]");
    const withoutPrompt = replaceQuotation(withoutPatch, this.#input.prompt, "[prompt]");
    return cut(this.#masker.text(withoutFileText(withoutPrompt)));
  }

  #command(): string | undefined {
    const { tool_name: tool, tool_input: toolInput } = this.#input;
    if (tool !== "Bash" && tool !== "apply_patch") return undefined;
    const command = isRecord(toolInput) ? toolInput.command : undefined;
    return typeof command === "string" ? command : undefined;
  }
}

/** Finds the private text also if it was trimmed, or written as a JSON string. */
function replaceQuotation(text: string, privateText: unknown, label: string): string {
  if (typeof privateText !== "string") return text;
  const trimmed = privateText.trim();
  if (trimmed.length < MIN_PRIVATE_LENGTH) return text;
  const asJson = JSON.stringify(trimmed).slice(1, -1);
  return text.replaceAll(trimmed, label).replaceAll(asJson, label);
}

/** Keeps the start of a long command, and the part that the reason quotes or else its last words. */
function shorten(command: string, reason: string): string {
  if (command.length <= MAX_TEXT_LENGTH) return command;
  const quotations = [...reason.matchAll(/`([^`]+)`/g)].map(([, text = ""]) => text);
  const places = quotations.map((text) => command.indexOf(text));
  const quoted = places.find((place) => place > MAX_TEXT_LENGTH - FOCUS_LENGTH);

  const lastWords = command.slice(-FOCUS_LENGTH).replace(/^\S+/, "");
  const focus = quoted === undefined ? lastWords : cut(command.slice(quoted), FOCUS_LENGTH);
  return cut(command, MAX_TEXT_LENGTH - focus.length) + focus;
}

function cut(text: string, length: number = MAX_TEXT_LENGTH): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}
