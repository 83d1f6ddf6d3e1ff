import type { Group, Node, ScriptBlock } from "./tree.js";

/** Brackets, prefix operators and chained members all count, since each is a level of the tree. */
const MAX_DEPTH = 100;

/** What may stand inside an expression or a string. The scanner carries it, since the grammar is recursive. */
interface Statements {
  readStatement(scanner: Scanner): Node;
  readGroup(scanner: Scanner): Group;
  readScriptBlock(scanner: Scanner): ScriptBlock;
}

/** A position in PowerShell text. Every pattern that its methods take must be sticky. */
export class Scanner {
  readonly text: string;
  readonly statements: Statements;
  position = 0;
  depth = 0;

  constructor(text: string, statements: Statements) {
    this.text = text;
    this.statements = statements;
  }

  /** The next character, or an empty string at the end. */
  peek(): string {
    return this.text.charAt(this.position);
  }

  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.position;
    return pattern.test(this.text);
  }

  /** Moves past the pattern or the literal text, if it comes next, and returns what it passed. */
  take(expected: RegExp | string): string | undefined {
    const start = this.position;
    if (typeof expected === "string") {
      if (!this.text.startsWith(expected, start)) return undefined;
      this.position += expected.length;
      return expected;
    }
    if (!this.sees(expected)) return undefined;
    this.position = expected.lastIndex;
    return this.text.slice(start, this.position);
  }

  /** Like `take`, but also looks past line breaks. It does not move if the pattern is not there. */
  takeAfterLines(expected: RegExp | string): string | undefined {
    const start = this.position;
    this.skipLines();
    const taken = this.take(expected);
    if (taken === undefined) this.position = start;
    return taken;
  }

  expect(expected: string): void {
    if (!this.takeAfterLines(expected)) this.fail(`"${expected}" is missing`);
  }

  /** Skips spaces, comments and escaped line breaks. */
  skipSpaces(): void {
    let skipped: string | undefined;
    do {
      skipped = this.take(/[^\S\r\n]+|`\r\n|`\s|#[^\r\n]*|<#.*?#>/sy);
    } while (skipped);
  }

  skipLines(): void {
    do {
      this.skipSpaces();
    } while (this.take(/[\r\n]+/y));
  }

  /** Whether the command or the statement ends here. */
  isAtEnd(): boolean {
    this.skipSpaces();
    return this.sees(/[\r\n;|&)}]|$/y);
  }

  /** Counts one more level of the tree. The caller restores `depth` when it leaves that level. */
  descend(): void {
    this.depth += 1;
    if (this.depth > MAX_DEPTH) this.fail(`it nests deeper than the limit of ${MAX_DEPTH} levels`);
  }

  fail(problem?: string): never {
    const found = this.peek() === "" ? "end of text" : JSON.stringify(this.peek());
    throw new SyntaxError(problem ?? `unexpected ${found}`);
  }
}
