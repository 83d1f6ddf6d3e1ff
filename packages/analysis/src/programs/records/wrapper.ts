// Builds the record of a program that runs the command in its arguments.
import type { ShellAssignment, ShellWord } from "../../model/types.js";
import { joinWords, startOf, withoutStart } from "../../model/words.js";
import type { CommandRecord, Invocation, NestedCommand } from "../types.js";

export interface Wrapper extends Pick<CommandRecord, "effects" | "readOnly"> {
  /** All of its options. After one that is not here, we cannot be sure where the command starts. */
  options?: string;
  /** How many operands come before the command. */
  skips?: number;
  /** The options with which it runs nothing. */
  idleWith?: string[];
  /** The option whose value is shell code. */
  scriptOption?: string;
  /** Whether it starts a shell when it is given no command. */
  startsShell?: (call: Invocation) => boolean;
  /** Whether it joins its operands and gives them to a shell. */
  joins?: (call: Invocation) => boolean;
  /** The folder in which the command runs, if that is another. */
  folder?: (call: Invocation) => NestedCommand["folder"];
  /** Whether `NAME=value` words may come before the command. */
  takesAssignments?: boolean;
  /** Turns the first word of the command into the name of a program. */
  programOf?: (word: ShellWord) => ShellWord;
  /** Whether the command runs in the calling shell. */
  isBuiltin?: boolean;
  /**
   * Whether an unlisted option only makes the operands suspects, and not the line opaque. This
   * suits a program whose options are too many, or change too often, for the list to be complete.
   */
  hasMoreOptions?: boolean;
}

export const UNSURE_START: NestedCommand = {
  opaque: "an option or a run-time value hides where the wrapped command starts",
};

export function wrapper(description: Wrapper = {}): CommandRecord {
  const { options = "", effects, readOnly } = description;
  return {
    options: `help version ${options}`,
    optionsComeFirst: true,
    runs: (call) => unwrap(call, description),
    effects,
    readOnly,
  };
}

export function unwrap(call: Invocation, description: Wrapper): NestedCommand[] {
  const { idleWith = [], skips = 0, hasMoreOptions, isBuiltin } = description;
  if (call.has("--help", "--version", ...idleWith)) return [];

  const rest = call.operands.slice(skips);
  if (skips > 0 && rest[0]?.text === "--") rest.shift();
  // A name that comes at run time is reported when that command is read.
  const mayShift = call.isUncertain || call.operands.slice(0, skips).some((word) => word.splits);
  const isUnsure = call.hasUnlistedOption || (mayShift && rest[0]?.known !== false);
  // Some of these also take a whole line as one argument, as in `pixi run "git push"`.
  const isLine = rest[0]?.known === true && /^[\w-]+\s/.test(rest[0].text);
  if ((isUnsure || isLine) && hasMoreOptions) return [{ suspects: call.args }];

  const folder = description.folder?.(call);
  const inShell = isBuiltin ? "now" : undefined;
  const command = wrappedCommand(call, rest, description);
  const nested: NestedCommand[] = command ? [{ ...command, folder, inShell }] : [];
  return isUnsure ? [UNSURE_START, ...nested] : nested;
}

function wrappedCommand(
  call: Invocation,
  rest: ShellWord[],
  { scriptOption, startsShell, joins, takesAssignments, programOf }: Wrapper,
): NestedCommand | undefined {
  const script = scriptOption && call.value(scriptOption);
  if (script) return { script };

  const { assignments, words } = takesAssignments ? splitAssignments(rest) : { words: rest };
  const [first, ...args] = words;
  if (!first) return startsShell?.(call) ? { script: "stdin" } : undefined;
  if (joins?.(call)) return { script: joinWords(words), assignments };
  return { words: programOf ? [programOf(first), ...args] : words, assignments };
}

/** Separates the `NAME=value` words at the start from the command after them. */
export function splitAssignments(all: ShellWord[]): {
  assignments?: ShellAssignment[];
  words: ShellWord[];
} {
  const assignments: ShellAssignment[] = [];
  for (const word of all) {
    const equals = startOf(word).indexOf("=");
    if (equals === -1) break;
    assignments.push({ name: word.text.slice(0, equals), value: withoutStart(word, equals + 1) });
  }
  return { assignments, words: all.slice(assignments.length) };
}

/** For a field of `Wrapper` that is true for any arguments. */
export function always(): boolean {
  return true;
}

export function unknownFolder(): "unknown" {
  return "unknown";
}
