// Works on the text of Bash code, and turns it into a syntax tree.
import { type ParsedScript, parse } from "unbash";

/** Each rewrite parses the text again, so only a few are made, and only in short code. */
const MAX_ZSH_REWRITES = 8;
const MAX_ZSH_LENGTH = 20_000;

/** The qualifiers of a zsh glob that only narrow or sort its matches, as in `*.ts(N.om)`. */
const GLOB_QUALIFIERS = /^\((?:[N./@^-]|[oO][nLlamc]|\[\d+(?:,\d+)?\])+\)(?=[\s;|&)]|$)/;

export function parseScript(code: string): ParsedScript {
  const original = parse(code);
  if (code.length > MAX_ZSH_LENGTH) return original;

  let script = original;
  let text: string | undefined = code;
  for (let rewrites = 0; script.errors?.[0] && rewrites < MAX_ZSH_REWRITES; rewrites++) {
    text = rewriteZshForm(text, script.errors[0].pos);
    if (text === undefined) return original;
    script = parse(text);
  }
  return script;
}

/**
 * If the syntax error at `position` is a form of zsh, replaces it with Bash that does at least as
 * much. The length stays the same, so that positions still refer to the user's text.
 */
function rewriteZshForm(text: string, position: number): string | undefined {
  const before = text.slice(0, position);
  const rest = text.slice(position);

  // `=(command)` is a process substitution that uses a temporary file.
  if (rest.startsWith("(") && /\s=$/.test(before)) return `${before.slice(0, -1)}<${rest}`;

  const qualifiers = GLOB_QUALIFIERS.exec(rest)?.[0];
  const endsInGlob = /[*?][^\s]{0,200}$/;
  if (qualifiers && endsInGlob.test(before.slice(-201))) {
    return before + " ".repeat(qualifiers.length) + rest.slice(qualifiers.length);
  }

  // `>>|` appends in spite of `noclobber`, and `&|` runs a command in the background.
  const from = Math.max(0, position - 3);
  const operator = /(>>|&>|&)\|(?!\|)/.exec(text.slice(from, position + 4));
  if (!operator) return undefined;
  const bar = from + operator.index + operator[0].length - 1;
  return `${text.slice(0, bar)} ${text.slice(bar + 1)}`;
}

/** The names of the variables that some code expands, as `$name` or as `${name…}`. */
export function variablesExpandedIn(code: string): string[] {
  return code.match(/(?<=\$\{?)\w+/g) ?? [];
}
