import { isGiven } from "../model/options.js";
import type { Certainty, ShellWord } from "../model/types.js";
import { mayStartWithAnything, startOf } from "../model/words.js";
import { parseArguments } from "../programs/interpret.js";
import { optionTable } from "../programs/options.js";
import type { CommandRecord, ShellArguments } from "../programs/types.js";

/** Whether these arguments have an option. `asked` is one or more spellings, joined with `|`. */
export function hasOption(record: CommandRecord, args: ShellWord[], asked: string): Certainty {
  const parsed = parseArguments(record, args, record.optionsComeFirst === true);
  const table = optionTable(record.options);
  const spellings = asked.split("|");
  const names = spellings.flatMap((spelling) => table.get(spelling)?.names ?? spelling);

  const answer = isGivenOrImplied(record, parsed, names);
  if (answer === "yes") return answer;
  // An option that only stands for several others, as `-D` does, is also given by all of them.
  for (const spelling of spellings) {
    const parts = record.implies?.[spelling]?.split(" ") ?? [];
    const isShorthand = parts.length > 1 && !spelling.startsWith("--");
    if (isShorthand && parts.every((part) => isGivenOrImplied(record, parsed, [part]) === "yes"))
      return "yes";
  }
  // A long option may have one dash, as find's -delete has. It was parsed as six letters.
  const isAskedWord = ({ known, text }: ShellWord): boolean =>
    known && /^-\w\w/.test(text) && names.includes(text);
  if (args.some(isAskedWord)) return "yes";

  const isListed = spellings.some((spelling) => table.has(spelling));
  if (parsed.isUncertain || (!isListed && mayAbbreviate(parsed, names))) return "unknown";
  return answer;
}

/** Whether an option is given under one of these names, or through something that implies it. */
function isGivenOrImplied(
  record: CommandRecord,
  parsed: ShellArguments,
  names: string[],
): Certainty {
  const { operands } = parsed;
  const optionNames = [...names];
  // A mark is a first character of an operand that implies the option, as `+` does in `+main`.
  const marks: string[] = [];
  for (const [key, implied] of Object.entries(record.implies ?? {})) {
    if (!implied.split(" ").some((name) => names.includes(name))) continue;
    if (key.startsWith("-")) optionNames.push(key);
    else marks.push(key);
  }

  if (isGiven(parsed, ...optionNames)) return "yes";
  if (marks.length === 0) return "no";
  // One mark may follow another, as in `+:branch`.
  const starts = operands.map((operand) => /^\W{0,2}/.exec(startOf(operand))?.[0] ?? "");
  if (marks.some((mark) => starts.some((start) => start.includes(mark)))) return "yes";
  return operands.some(mayStartWithAnything) ? "unknown" : "no";
}

function mayAbbreviate({ options }: ShellArguments, names: string[]): boolean {
  const written = options.flatMap((option) => option.names).filter((name) => name.startsWith("--"));
  return written.some((start) => names.some((name) => name.startsWith(start)));
}
