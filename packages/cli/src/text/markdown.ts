import { stripVTControlCharacters } from "node:util";
import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import { deciderText, explanations } from "./calls.js";
import { escapeCharacter, oneLine, printable } from "./printable.js";

// Text from outside reaches Markdown only through this file, and only as code. GitHub renders no
// markup in code, makes no link of it, and notifies nobody whom it mentions. Texts are cut here, so
// mask them first.

const SPAN_BYTES = 400;
/** An escape such as `\u001b` is the longest form that a character takes. */
const MAX_CHARACTER_BYTES = 6;

/** Markdown parsers limit the length of a delimiter, so no delimiter could enclose such a run. */
const LONG_BACKTICK_RUN = /`{32,}/g;

/** Shows text on one line as a code span. A long text is cut. */
export function codeSpan(text: string): string {
  const content = safeText(oneLine(text), SPAN_BYTES).trim() || " ";
  const delimiter = "`".repeat(longestBacktickRun(content) + 1);
  // Markdown drops one space on each side, which keeps a backtick apart from the delimiter.
  const padding = content.includes("`") ? " " : "";
  return delimiter + padding + content + padding + delimiter;
}

/** Shows text as a fenced block, cut to at most this many bytes. */
export function codeBlock(text: string, maxBytes: number, language = "text"): string {
  const content = safeText(text, maxBytes);
  const fence = "`".repeat(Math.max(3, longestBacktickRun(content) + 1));
  return `${fence}${language}\n${content}\n${fence}`;
}

/** Shows a program's output as a block. A long one keeps its start and its end, where errors are. */
export function outputBlock(output: string, maxLength: number): string {
  const text = stripVTControlCharacters(output).trimEnd();
  if (text.length <= maxLength) return codeBlock(text, MAX_CHARACTER_BYTES * maxLength);
  const gap = `\n… (${text.length - maxLength} characters cut) …\n`;
  const ends = text.slice(0, maxLength / 2) + gap + text.slice(-maxLength / 2);
  return codeBlock(ends.toWellFormed(), MAX_CHARACTER_BYTES * ends.length);
}

/** A table whose first row is our own words. The other cells are set as code. */
export function markdownTable([headings = [], ...rows]: string[][]): string {
  const lines = [headings, headings.map(() => "---"), ...rows.map((row) => row.map(cellOf))];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** A bar ends a cell even inside a code span. Renderers differ on one that follows a backslash. */
function cellOf(text: string): string {
  return codeSpan(text.replaceAll("\\|", `\\${escapeCharacter("|")}`)).replaceAll("|", "\\|");
}

/** A decision as the text of a list's entry. */
export function decisionEntry(record: DecisionRecord): string {
  const decider = codeSpan(deciderText(record));
  const subject = codeSpan(record.subject || record.event);
  const details = explanations(record).map((text) => `  - ${codeSpan(text)}`);
  return [`${codeSpan(record.outcome)} by ${decider}: ${subject}`, ...details].join("\n");
}

function safeText(text: string, maxBytes: number): string {
  // No character takes less than a byte, so the rest of a huge text need not be escaped.
  const start = text.slice(0, maxBytes + 1);
  const escaped = printable(start).replace(LONG_BACKTICK_RUN, (run) =>
    escapeCharacter("`").repeat(run.length),
  );

  const buffer = Buffer.alloc(maxBytes);
  const { read, written } = new TextEncoder().encodeInto(escaped, buffer);
  const kept = buffer.toString("utf8", 0, written);
  const isWhole = start.length === text.length && read === escaped.length;
  return isWhole ? kept : `${kept}… (cut)`;
}

function longestBacktickRun(text: string): number {
  let longest = 0;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return longest;
}

/** A Markdown list that takes entries until it reaches its size, and then only counts them. */
export class BoundedList {
  readonly #lines: string[] = [];
  #bytesLeft: number;
  #leftOut = 0;

  constructor(maxBytes: number) {
    this.#bytesLeft = maxBytes;
  }

  get length(): number {
    return this.#lines.length + this.#leftOut;
  }

  /** Takes a function, so that a full list does not pay for the wording of more entries. */
  add(makeEntry: () => string): void {
    if (this.#leftOut === 0) {
      const line = `- ${makeEntry()}`;
      this.#bytesLeft -= Buffer.byteLength(`${line}\n`);
      if (this.#bytesLeft >= 0) {
        this.#lines.push(line);
        return;
      }
    }
    this.#leftOut++;
  }

  toString(): string {
    const lines = [...this.#lines];
    if (this.#leftOut > 0) lines.push(`- … and ${this.#leftOut} more`);
    return lines.join("\n");
  }
}
