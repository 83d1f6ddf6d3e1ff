// Finds the statements of Bash code without the parser, for code that the parser cannot take. It
// knows quotes, comments and heredocs, so that data is never counted as syntax.

/** The text between two of `;`, `&&`, `||` and a new line, with the bodies of its heredocs. */
export interface Span {
  start: number;
  end: number;
  /** The most brackets and substitutions that are open in it at once. */
  nesting: number;
  heredocs: number;
  /** How many of its characters are quoted, or lie in a comment or a heredoc. */
  dataLength: number;
}

interface Heredoc {
  delimiter: string;
  isQuoted: boolean;
  stripsTabs: boolean;
}

const IN_CODE = /\\[\s\S]|\$?\(\(|\$\{|\$'|<<+|&&|\|\||(?<![^\s;&|])#|[()}'"`;\n]/g;
const IN_QUOTES = /\\[\s\S]|\$\(|\$\{|["`]/g;
const DELIMITER = /(-?)[ \t]*((?:[^\s;&|<>()'"]|'[^'\n]{0,200}'|"[^"\n]{0,200}"){1,200})/y;

export function* spansOf(code: string, start = 0): Generator<Span> {
  for (let position = start; position < code.length; ) {
    const scanner = new SpanScanner(code, position);
    position = scanner.scan();
    yield scanner.span;
  }
}

/** The most substitutions that may be open at once in text whose quotes mean nothing. */
export function nestingIn(text: string): number {
  let open = 0;
  let most = 0;
  for (const [token] of text.matchAll(/(?<!\\)[$<>]\(|\)/g)) {
    open = token === ")" ? Math.max(0, open - 1) : open + 1;
    most = Math.max(most, open);
  }
  return most;
}

class SpanScanner {
  readonly span: Span;
  readonly #code: string;
  /** What is open: `(`, `((`, `${`, a double quote or a backtick. */
  readonly #open: string[] = [];
  /** The heredocs whose bodies start after the next new line. */
  #pending: Heredoc[] = [];
  #position: number;

  constructor(code: string, start: number) {
    this.#code = code;
    this.#position = start;
    this.span = { start, end: code.length, nesting: 0, heredocs: 0, dataLength: 0 };
  }

  /** Fills in the span, and returns where the next one starts. */
  scan(): number {
    for (;;) {
      const isQuoted = this.#open.at(-1) === '"';
      const pattern = isQuoted ? IN_QUOTES : IN_CODE;
      pattern.lastIndex = this.#position;
      const match = pattern.exec(this.#code);
      if (!match) return this.#code.length;
      const [token] = match;
      if (isQuoted) this.span.dataLength += match.index - this.#position;
      this.#position = match.index + token.length;

      const hasBodies = token === "\n" && this.#pending.length > 0;
      if (hasBodies) this.#skipBodies();
      const isSeparator = /^(;|\n|&&|\|\|)$/.test(token);
      if (!isSeparator) {
        this.#readToken(token);
      } else if (this.#open.length === 0 && this.#pending.length === 0) {
        this.span.end = hasBodies ? this.#endOfLastLine() : match.index;
        return this.#position;
      }
    }
  }

  #readToken(token: string): void {
    const innermost = this.#open.at(-1);
    if (token === "'") this.#skipData(/'/g);
    else if (token === "$'") this.#skipData(/(?<!\\)'/g);
    else if (token === "#") this.#skipData(/(?=\n)/g);
    else if (token === "<<") this.#readDelimiter();
    else if (token === ")") this.#close("(", "((");
    else if (token === "}") this.#close("${");
    else if (token === innermost && /["`]/.test(token)) this.#open.pop();
    else if (token.endsWith("((")) this.#enter("(", "((");
    else if (token.endsWith("(")) this.#enter("(");
    else if (/^(\$\{|["`])$/.test(token)) this.#enter(token);
  }

  #enter(...openings: string[]): void {
    this.span.nesting = Math.max(this.span.nesting, this.#open.push(...openings));
  }

  #close(...openings: string[]): void {
    if (openings.includes(this.#open.at(-1) ?? "")) this.#open.pop();
  }

  #skipData(end: RegExp): void {
    end.lastIndex = this.#position;
    const next = end.test(this.#code) ? end.lastIndex : this.#code.length;
    this.span.dataLength += next - this.#position;
    this.#position = next;
  }

  #readDelimiter(): void {
    // In arithmetic, `<<` is a shift.
    if (this.#open.at(-1) === "((") return;
    DELIMITER.lastIndex = this.#position;
    const [written, dash, word] = DELIMITER.exec(this.#code) ?? [];
    if (!written || !word) return;
    const delimiter = word.replace(/['"\\]/g, "");
    this.#pending.push({ delimiter, isQuoted: delimiter !== word, stripsTabs: dash === "-" });
    this.span.heredocs++;
    this.#position += written.length;
  }

  #skipBodies(): void {
    for (const { delimiter, isQuoted, stripsTabs } of this.#pending) {
      const start = this.#position;
      while (this.#position < this.#code.length) {
        const line = this.#takeLine();
        if ((stripsTabs ? line.replace(/^\t+/, "") : line) === delimiter) break;
      }
      this.span.dataLength += this.#position - start;
      if (isQuoted) continue;
      const nesting = nestingIn(this.#code.slice(start, this.#position));
      this.span.nesting = Math.max(this.span.nesting, nesting);
    }
    this.#pending = [];
  }

  #takeLine(): string {
    const start = this.#position;
    const newline = this.#code.indexOf("\n", start);
    this.#position = newline === -1 ? this.#code.length : newline + 1;
    return this.#code.slice(start, newline === -1 ? undefined : newline);
  }

  #endOfLastLine(): number {
    return this.#code[this.#position - 1] === "\n" ? this.#position - 1 : this.#position;
  }
}
