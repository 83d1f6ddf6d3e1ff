// Cuts a script into tokens, so that its strings and comments are not taken for code.

/** How a language writes its strings and comments. */
export interface Syntax {
  comment: RegExp;
  /** What opens a string, with any prefix. The quotes at its end close the string too. */
  quote: RegExp;
  /** The places of values in a string that opens like this. The first group is their code. */
  placeholder: (opening: string) => RegExp | undefined;
  /** Whether `/…/` is a regular expression where a value is expected. */
  hasPatterns?: boolean;
}

export interface Token {
  kind: "name" | "string" | "number" | "sign" | "newline";
  /** For a string: what stands between its quotes. */
  text: string;
  /** For a string: its prefix and its opening quotes. */
  opening?: string;
  /** For a newline: how far the next line is indented. */
  indent?: number;
}

/** What follows this many tokens is not read. A string is one token, however long. */
export const MAX_TOKENS = 500_000;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "\n": "" };

export const CLOSING: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

const BLANKS = /[^\S\n]+|\\\r?\n/y;
const NAME = /[\p{L}_$@][\p{L}\d_$]*/uy;
const NUMBER = /\d\w*/y;
const SIGN = /[=!]==?|[<>+\-*/|&.:]=|=>|->|::|\?\.|\.{2,3}|[\s\S]/y;
const PATTERN = /\/(?:[^/\\\n]|\\.){1,300}\//y;
/** After one of these, a slash starts a pattern and is no division. */
const BEFORE_PATTERN = /^([(,=:[!&|?{;~]|if|unless|and|or|not|return|split)$/;

export function tokensOf(code: string, syntax: Syntax): Token[] {
  const tokens: Token[] = [];
  let position = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = position;
    if (!pattern.test(code)) return undefined;
    const text = code.slice(position, pattern.lastIndex);
    position = pattern.lastIndex;
    return text;
  };

  const nextToken = (): Token => {
    const opening = take(syntax.quote);
    if (opening) {
      const quotes = opening.replace(/^%?\w+/, "");
      const closing = CLOSING[quotes] ?? quotes;
      const end = endOfString(code, position, closing);
      const text = code.slice(position, end);
      position = code.startsWith(closing, end) ? end + closing.length : end;
      return { kind: "string", text, opening };
    }
    const name = take(NAME);
    if (name) return { kind: "name", text: name };
    // Like a number, a pattern is a value of which nothing needs to be known.
    const mayBePattern = syntax.hasPatterns && expectsValue(tokens.at(-1));
    const number = take(NUMBER) ?? (mayBePattern ? take(PATTERN) : undefined);
    if (number) return { kind: "number", text: number };
    const text = take(SIGN) as string;
    if (text !== "\n") return { kind: "sign", text };
    return { kind: "newline", text, indent: take(BLANKS)?.length ?? 0 };
  };

  while (position < code.length && tokens.length < MAX_TOKENS) {
    const skipped = take(BLANKS) ?? take(syntax.comment);
    if (skipped === undefined) tokens.push(nextToken());
  }
  return tokens;
}

/** The text of a string without its common escapes. A raw string has none. */
export function contentOf(text: string, opening: string): string {
  if (/r/i.test(opening)) return text;
  return text.replace(/\\([nt\n"'`\\$])/g, (_, character) => ESCAPES[character] ?? character);
}

function expectsValue(previous: Token | undefined): boolean {
  if (!previous || previous.kind === "newline") return true;
  return previous.kind !== "string" && BEFORE_PATTERN.test(previous.text);
}

/** A string in plain quotes ends with its line, so that a stray quote hides only that line. */
function endOfString(code: string, start: number, closing: string): number {
  const spansLines = closing.length > 1 || closing === "`";
  for (let index = start; index < code.length; index++) {
    if (code[index] === "\\") index++;
    else if (code.startsWith(closing, index)) return index;
    else if (code[index] === "\n" && !spansLines) return index;
  }
  return code.length;
}

/** Reads tokens from first to last. */
export class Cursor {
  readonly tokens: Token[];
  position = 0;

  constructor(tokens: Token[]) {
    this.tokens = tokens;
  }

  peek(offset = 0): Token | undefined {
    return this.tokens[this.position + offset];
  }

  next(): Token | undefined {
    return this.tokens[this.position++];
  }

  /** The text of a token that is code. It is empty for a string, and past the end. */
  codeAt(offset = 0): string {
    const token = this.peek(offset);
    return token && token.kind !== "string" ? token.text : "";
  }

  /** Steps over the next token if it is one of these. */
  skip(...texts: string[]): boolean {
    const isThere = texts.includes(this.codeAt());
    if (isThere) this.position++;
    return isThere;
  }

  /** Takes the next token if it is a name. */
  name(): string | undefined {
    return this.peek()?.kind === "name" ? this.next()?.text : undefined;
  }
}
