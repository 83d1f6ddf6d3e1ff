import type { Analysis, Command, SourceRange } from "@codex-kit/hooks/files";
import { argumentsOf, runs } from "@codex-kit/hooks/shell";
import { checkOptions, show } from "../options.js";
import { MAX_QUOTE_LENGTH, quote } from "../quote.js";
import type { PolicyOptions, Rule } from "../rule.js";
import { checkedName, wordsOf } from "./question.js";

/** The same option can mean two things: `grep -r` searches folders, and `rg -r` replaces text. */
const OPTIONS_CAUTION = "Check that its options mean the same.";

/**
 * Denies one command, and tells the model the exact line to run with another in its place.
 *
 * @param avoided A program and any subcommands.
 * @param preferred What replaces them. The other arguments stay as they are.
 * @example
 * prefer("npm install", "pnpm install");
 * prefer("python", "uv run python");
 */
export function prefer(avoided: string, preferred: string, options: PolicyOptions = {}): Rule {
  checkOptions("prefer", options, { reason: "any", id: "any" });
  const name = checkedName(avoided, []);
  if (typeof preferred !== "string" || !/^\s*[^\s-]/.test(preferred)) {
    throw new TypeError(`prefer takes the command to use instead, but got ${show(preferred)}.`);
  }
  if (wordsOf(preferred).join(" ") === wordsOf(avoided).join(" ")) {
    throw new TypeError(`prefer got ${show(avoided)} twice, so it would never deny anything.`);
  }
  const { id = `prefer:${preferred}`, reason } = options;
  const preference = `This project uses \`${preferred}\`, not \`${avoided}\`.`;

  return {
    id,
    check(call) {
      const isAvoided = (command: Command) =>
        runs(command, name) === "yes" && !isPreferred(command, preferred);
      // A lone name among an unknown program's arguments is seldom a command: `apt install python`.
      const candidates =
        wordsOf(avoided).length > 1 ? [...call.commands, ...call.suspected] : call.commands;
      const commands = candidates.filter(isAvoided);
      if (commands.length === 0) return undefined;
      const advice = adviceFor(call, commands, wordsOf(name), wordsOf(preferred));
      const caution = commands.some(hasOptions) ? OPTIONS_CAUTION : undefined;
      return [preference, reason, caution, advice].filter(Boolean).join(" ");
    },
  };
}

function hasOptions({ args }: Command): boolean {
  return args.some(({ text }) => text.startsWith("-"));
}

/** The preferred command may hold the avoided one, as `uv run python` holds `python`. */
function isPreferred(command: Command, preferred: string): boolean {
  const [program, ...args] = wordsOf(preferred);
  return [command, ...command.wrappers].some((one) => {
    const given = one.args.map(({ text }) => text);
    return one.name === program && args.every((word) => given.includes(word));
  });
}

/** The new text for a command's name, which has the index 0, and for each of its subcommands. */
function replacementsIn(command: Command, avoided: string[], preferred: string[]) {
  if (avoided.length === 1) return new Map([[0, preferred.join(" ")]]);
  const [program = "", ...subcommands] = preferred;
  const replacements = new Map([[0, program]]);
  for (let depth = 1; depth < avoided.length; depth++) {
    const subcommand = argumentsOf(command, avoided.slice(0, depth).join(" "))?.operands[0];
    const index = subcommand ? command.args.indexOf(subcommand) : -1;
    if (index !== -1) replacements.set(index + 1, depth === 1 ? subcommands.join(" ") : "");
  }
  return replacements;
}

interface Edit {
  range: SourceRange | undefined;
  text: string;
}

/** The name of a module takes its `python -m` along, since what replaces it need not be a module. */
function rangeOfWord(command: Command, index: number): SourceRange | undefined {
  const range = command.wordPositions[index];
  const wrapper = command.wrappers.at(-1);
  const isModule = wrapper?.args[0]?.text === "-m" && runs(wrapper, "python") === "yes";
  if (index > 0 || !range || !isModule || !wrapper.position) return range;
  return { start: wrapper.position.start, end: range.end };
}

function adviceFor(
  { line }: Analysis,
  commands: Command[],
  avoided: string[],
  preferred: string[],
): string {
  const edits = commands.flatMap((command) => {
    const replacements = [...replacementsIn(command, avoided, preferred)];
    return replacements.map(([index, text]) => ({ range: rangeOfWord(command, index), text }));
  });
  const edited = line.length < MAX_QUOTE_LENGTH ? applyEdits(line, edits) : undefined;
  if (edited !== undefined && edited.length <= MAX_QUOTE_LENGTH) {
    return `Run this instead: ${quote(edited)}`;
  }
  return "Make that change, and run the line again.";
}

/** Undefined if the line does not hold one of the words as such. */
function applyEdits(line: string, edits: Edit[]): string | undefined {
  const lastFirst = edits.toSorted((a, b) => (b.range?.start ?? 0) - (a.range?.start ?? 0));
  let edited = line;
  let editedFrom = line.length;
  for (const { range, text } of lastFirst) {
    if (!range) return undefined;
    // The body of a loop is listed once for each round.
    if (range.end > editedFrom) continue;
    const before = edited.slice(0, range.start);
    edited = (text === "" ? before.trimEnd() : before) + text + edited.slice(range.end);
    editedFrom = range.start;
  }
  return edited;
}
