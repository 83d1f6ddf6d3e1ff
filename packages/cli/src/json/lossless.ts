// Reads and writes JSON so that every value of the user's comes back as it was written.
import { randomUUID } from "node:crypto";
import { printParseErrorCode, visit } from "jsonc-parser";
import { JsonFileError } from "./errors.js";

/** Codex reads no deeper than this. */
const MAX_DEPTH = 128;

/**
 * A number that JavaScript would round or respell is carried as a string that starts with this.
 * It is random, so that no string of the user's can be taken for such a number.
 */
const NUMBER_TAG = `number-${randomUUID()}:`;
const TAGGED_NUMBER = new RegExp(`"${NUMBER_TAG}([^"]+)"`, "g");

/** JSON.parse alone names no line, drops the first of two equal keys and rounds large numbers. */
export function parseWithoutLoss(text: string, path: string): unknown {
  const keysByDepth: Set<string>[] = [];
  let tagged = "";
  let copiedUpTo = 0;

  function refuse(line: number, fault: string): never {
    throw new JsonFileError(`${path}:${line + 1}`, fault);
  }

  function enter(_offset: number, _length: number, line: number): void {
    keysByDepth.push(new Set());
    if (keysByDepth.length > MAX_DEPTH) {
      refuse(line, `it nests deeper than the limit of ${MAX_DEPTH} levels`);
    }
  }

  function leave(): void {
    keysByDepth.pop();
  }

  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, _offset, _length, line) {
        const keys = keysByDepth.at(-1);
        if (keys?.has(key)) refuse(line, `the key ${JSON.stringify(key)} appears twice`);
        keys?.add(key);
      },
      onLiteralValue(value, offset, length) {
        if (typeof value !== "number") return;
        const written = text.slice(offset, offset + length);
        if (String(value) === written) return;
        tagged += `${text.slice(copiedUpTo, offset)}"${NUMBER_TAG}${written}"`;
        copiedUpTo = offset + length;
      },
      onError(code, _offset, _length, line) {
        const words = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        refuse(line, `it is not valid JSON (${words.toLowerCase()})`);
      },
    },
    { disallowComments: true },
  );
  return JSON.parse(tagged + text.slice(copiedUpTo));
}

/** The text of a value that may hold parts of what `parseWithoutLoss` read. */
export function stringifyWithoutLoss(value: unknown, indent: string): string {
  return JSON.stringify(value, null, indent).replace(TAGGED_NUMBER, "$1");
}
