// Patterns for values and names, in which `*` stands for any text and `|` joins alternatives.
// Unlike a glob's, the star also matches a slash, since a value is often an address.
import type { Certainty, ShellWord } from "./types.js";
import { startOf } from "./words.js";

export function textMatches(text: string, pattern: string): boolean {
  return pattern.split("|").some((alternative) => matchesWhole(text, alternative));
}

/** A word that comes at run time is judged by what it is sure to start and end with. */
export function wordMatches(word: ShellWord, pattern: string): Certainty {
  if (word.known) return textMatches(word.text, pattern) ? "yes" : "no";
  return likeliest(pattern.split("|").map((alternative) => mayMatch(word, alternative)));
}

/** The answer to "is any of these so?". */
export function likeliest(answers: Certainty[]): Certainty {
  if (answers.includes("yes")) return "yes";
  return answers.includes("unknown") ? "unknown" : "no";
}

function matchesWhole(text: string, pattern: string): boolean {
  const [first = "", ...inner] = pattern.split("*");
  const last = inner.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;

  let position = first.length;
  for (const part of inner) {
    const found = text.indexOf(part, position);
    if (found === -1) return false;
    position = found + part.length;
  }
  return text.slice(position).endsWith(last);
}

function mayMatch(word: ShellWord, pattern: string): Certainty {
  const start = startOf(word);
  const end = word.suffix ?? "";
  // No pattern holds a NUL, so only a star can match the part that is not known.
  if (matchesWhole(`${start}\0${end}`, pattern)) return "yes";

  const parts = pattern.split("*");
  const wantedStart = parts[0] ?? "";
  const wantedEnd = parts.at(-1) ?? "";
  const mayStart = wantedStart.startsWith(start) || start.startsWith(wantedStart);
  const mayEnd = wantedEnd.endsWith(end) || end.endsWith(wantedEnd);
  return mayStart && mayEnd ? "unknown" : "no";
}
