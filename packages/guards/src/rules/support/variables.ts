// The usual values of the variables with which tools move their files.
import { piecesOf } from "@codex-kit/analysis/internal";
import type { NamedFile } from "@codex-kit/hooks/files";
import { comparable } from "../../paths.js";

/** The name of the variable that a piece of a word expands: `OUT` for `${OUT:-}` and `$env:OUT`. */
export function variableIn(text: string): string | undefined {
  return /^\$\{?(?:env:)?(\w+)/i.exec(text)?.[1];
}

/** For a word that starts with one of these variables: its path, with that value filled in. */
export function pathsWith(values: Record<string, string>, file: NamedFile): string[] {
  if (file.path !== undefined || !file.argument) return [];
  const [first, ...rest] = piecesOf(file.argument);
  const variable = first?.kind === "unknown" ? variableIn(first.text) : undefined;
  if (variable === undefined || !Object.hasOwn(values, variable.toUpperCase())) return [];
  const tail = rest.map(({ text }) => text.replaceAll("\\", "/")).join("");
  return [comparable(values[variable.toUpperCase()] + tail)];
}
