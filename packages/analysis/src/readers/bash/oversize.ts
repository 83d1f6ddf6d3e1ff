// Takes out of Bash code the statements over which the parser would take seconds.
import { nestingIn, type Span, spansOf } from "./outline.js";

const MAX_NESTING = 256;
const MAX_HEREDOCS = 256;
const MAX_STATEMENTS = 50_000;
/** Quoted text and the bodies of heredocs do not count. */
const MAX_STATEMENT_LENGTH = 1024 * 1024;
const MAX_CODE_LENGTH = 4 * MAX_STATEMENT_LENGTH;

/** The code with `:` and blanks for each such statement, so that positions stay the same. */
export function withoutOversize(code: string, report: (text: string, why: string) => void): string {
  if (!mayBeOversize(code)) return code;
  const parts: string[] = [];
  let copiedUpTo = 0;
  let statements = 0;
  let codeLength = 0;
  for (const span of spansOf(code)) {
    const { start, end } = span;
    const length = end - start - span.dataLength;
    const excess = excessIn(span, length);
    if (length > 0) statements++;
    if (!excess) codeLength += length;

    if (statements > MAX_STATEMENTS || codeLength > MAX_CODE_LENGTH) {
      report(code.slice(start), `it comes after the limit of ${MAX_STATEMENTS} commands or 4 MiB`);
      return parts.join("") + code.slice(copiedUpTo, start);
    }
    if (!excess) continue;
    report(code.slice(start, end), excess);
    parts.push(code.slice(copiedUpTo, start), ":".padEnd(end - start));
    copiedUpTo = end;
  }
  return parts.join("") + code.slice(copiedUpTo);
}

/** A quick count that takes data for syntax. It spares nearly all lines the exact one. */
function mayBeOversize(code: string): boolean {
  if (code.length < 2 * MAX_NESTING) return false;
  if (code.length > 2 * MAX_STATEMENTS) return true;
  return code.split("<<").length > MAX_HEREDOCS || nestingIn(code) > MAX_NESTING;
}

function excessIn({ nesting, heredocs }: Span, length: number): string | undefined {
  if (nesting > MAX_NESTING) return "it nests too deeply";
  if (heredocs > MAX_HEREDOCS) return `it has more than the limit of ${MAX_HEREDOCS} heredocs`;
  return length > MAX_STATEMENT_LENGTH ? "it is over the limit of 1 MiB" : undefined;
}
