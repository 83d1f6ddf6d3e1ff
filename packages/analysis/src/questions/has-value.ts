// Questions about the value of an option, such as `--context=prod*`.
import { valuesOf } from "../model/options.js";
import { likeliest, wordMatches } from "../model/text-pattern.js";
import type { Certainty, ShellWord } from "../model/types.js";
import { startOf, withoutStart } from "../model/words.js";
import { parseArguments } from "../programs/interpret.js";
import { optionTable } from "../programs/options.js";
import type { CommandRecord } from "../programs/types.js";

export function asksForValue(asked: string): boolean {
  return asked.includes("=");
}

/** Whether these arguments give an option a matching value, as in `-n|--namespace=prod*|live`. */
export function hasValue(record: CommandRecord, args: ShellWord[], asked: string): Certainty {
  const { spellings, pattern } = parseQuestion(asked);
  const parsed = parseArguments(record, args, record.optionsComeFirst === true);
  const table = optionTable(record.options);
  const options = [...parsed.options, ...(record.impliedOptions?.(parsed) ?? [])];
  const values = valuesOf({ ...parsed, options }, ...spellings).map(withoutEqualsSign);
  for (const spelling of spellings) {
    if (table.get(spelling)?.value !== "required") values.push(...valuesAsWritten(args, spelling));
  }

  const answer = likeliest(values.map((value) => wordMatches(value, pattern)));
  return answer === "no" && parsed.isUncertain ? "unknown" : answer;
}

function parseQuestion(asked: string): { spellings: string[]; pattern: string } {
  const spellings: string[] = [];
  const alternatives: string[] = [];
  for (const part of asked.split("|")) {
    const [, spelling, value] = /^(-[^=]+)(?:=(.*))?$/s.exec(part) ?? [];
    if (spelling === undefined) alternatives.push(part);
    else spellings.push(spelling);
    if (value !== undefined) alternatives.push(value);
  }
  return { spellings, pattern: alternatives.join("|") };
}

/** Many programs read `-n=prod` as `-n prod`. */
function withoutEqualsSign(value: ShellWord): ShellWord {
  return startOf(value).startsWith("=") ? withoutStart(value, 1) : value;
}

/** No record says that this option takes a value, but the question does. */
function valuesAsWritten(args: ShellWord[], spelling: string): ShellWord[] {
  const isLetter = spelling.length === 2;
  const values: ShellWord[] = [];
  for (const [index, word] of args.entries()) {
    if (word.known && word.text === "--") break;
    const start = startOf(word);
    if (word.known && word.text === spelling) {
      values.push(...args.slice(index + 1, index + 2));
    } else if (start.startsWith(isLetter ? spelling : `${spelling}=`)) {
      values.push(withoutEqualsSign(withoutStart(word, spelling.length)));
    }
  }
  return values;
}
