// Reads on after a syntax error. zsh runs much that Bash refuses, and Bash runs the lines before one.
import type { ParsedScript, Statement } from "unbash";
import { spansOf } from "./outline.js";
import { parseScript } from "./syntax.js";

/** How often all the remaining code is parsed again. After that, each statement is parsed alone. */
const MAX_RESTARTS = 8;

/** What is left of a compound command in front of a statement, once it has been cut up. */
const KEYWORD = /(?:if|then|elif|else|while|until|do|\{|\})(?=\s)/;
/** zsh's short forms: `for name (a b)`, `if [[ … ]]` before a brace, and a function with no name. */
const ZSH_HEAD = /for(?:each)? \w+ \([^()]{0,500}\)|\[\[[^\]]{0,500}\]\](?= *\{)|\(\)/;
const HEADS = /*@__PURE__*/ new RegExp(`^(?:\\s*(?:${KEYWORD.source}|${ZSH_HEAD.source})){1,8}`);

/** Statements whose positions count from `start`. */
export interface Fragment {
  statements: readonly Statement[];
  start: number;
  source: string;
}

/** All that can be parsed of the code from `start` on, in order. */
export function* fragmentsOf(code: string, start: number): Generator<Fragment> {
  let readUpTo = start;
  let restarts = 0;
  for (const span of spansOf(code, start)) {
    if (span.end <= readUpTo) continue;
    let from = Math.max(span.start, readUpTo);
    if (restarts++ < MAX_RESTARTS) {
      const source = code.slice(from);
      const script = parseScript(source);
      const { statements, brokenFrom } = soundStartOf(script);
      yield { statements, start: from, source };
      if (brokenFrom === undefined) return;
      from += brokenFrom;
      readUpTo = from;
      if (from >= span.end) continue;
    }
    from += HEADS.exec(code.slice(from, span.end))?.[0].length ?? 0;
    const source = code.slice(from, span.end);
    const script = parseScript(source);
    if (!nestsTooDeeply(script)) yield { statements: script.commands, start: from, source };
  }
}

/** The statements before the first that has a syntax error, and where that one starts. */
export function soundStartOf(script: ParsedScript) {
  const { commands, errors = [] } = script;
  if (errors.length === 0) return { statements: commands, brokenFrom: undefined };
  const position = errors.reduce((first, { pos }) => Math.min(first, pos), script.end);
  const index = commands.findLastIndex(({ pos }) => pos <= position);
  const statements = commands.slice(0, Math.max(index, 0));
  return { statements, brokenFrom: commands[index]?.pos ?? script.pos };
}

/** The parser would scan such text again for each level. */
function nestsTooDeeply({ errors = [] }: ParsedScript): boolean {
  return errors.some(({ message }) => message.includes("nesting"));
}
