import type { ShellWord } from "./types.js";
import { startOf, withoutStart } from "./words.js";

/** One option of a command. */
export interface ShellOption {
  /** Every spelling that we know for it, such as `["-f", "--force"]`; else the one that was written. */
  names: string[];
  value?: ShellWord;
}

/** A command's arguments, sorted into options and the rest. */
export interface ShellArguments {
  options: ShellOption[];
  operands: ShellWord[];
  /** Whether a word that is not `known` could hold more options. */
  isUncertain: boolean;
}

interface Definition {
  names: string[];
  /** `=` needs a value; `?` takes one only when it is attached. */
  takes?: string;
}

/** A syntax lists options with spaces between: `f|force o|output= color?`. One letter is a short option. */
export function definitionsIn(syntax: string): Definition[] {
  return (syntax.match(/\S+/g) ?? []).map((entry) => ({
    names: entry
      .replace(/[=?]$/, "")
      .split("|")
      .map((name) => (name.length === 1 ? `-${name}` : `--${name}`)),
    takes: /[=?]$/.exec(entry)?.[0],
  }));
}

/** An abbreviation with several meanings gets all their names. The program would refuse it, or we lack its option. */
function lookUp(definitions: Definition[], written: string): Definition | undefined {
  const exact = definitions.find(({ names }) => names.includes(written));
  if (exact || !written.startsWith("--")) return exact;
  const meant = definitions.filter(({ names }) => names.some((name) => name.startsWith(written)));
  return meant.length > 1 ? { names: meant.flatMap(({ names }) => names) } : meant[0];
}

export interface Reading extends ShellArguments {
  /** The first option that the syntax lacks. */
  unlisted?: string;
}

/**
 * Reads arguments as getopt does.
 * @param stop `operand` ends the options at the first operand, as wrappers do. An option's name also ends them after it.
 */
export function readOptions(args: ShellWord[], syntax: string, stop?: string): Reading {
  const definitions = definitionsIn(syntax);
  const reading: Reading = { options: [], operands: [], isUncertain: false };
  let next = 0;

  /** Returns whether the option used up the rest of its word. */
  function add(written: string, attached: ShellWord | undefined, isExplicit: boolean): boolean {
    const { names, takes } = lookUp(definitions, written) ?? {
      names: [written],
      takes: "unlisted",
    };
    if (takes === "unlisted") reading.unlisted ??= written;
    const hasValue = takes === "=" || takes === "?" || isExplicit;
    const value = hasValue ? (attached ?? (takes === "=" ? args[next++] : undefined)) : undefined;
    reading.options.push({ names, ...(value && { value }) });
    if (value?.splits) reading.isUncertain = true;
    return hasValue;
  }

  function addAll(word: ShellWord, start: string): void {
    if (start.startsWith("--")) {
      const equals = start.indexOf("=");
      if (equals > 0) add(start.slice(0, equals), withoutStart(word, equals + 1), true);
      else if (word.known) add(start, undefined, false);
      else reading.isUncertain = true;
      return;
    }
    const seen = new Set<string>();
    for (let end = 2; end <= start.length; end++) {
      const letter = start.charAt(end - 1);
      if (seen.has(letter)) continue;
      seen.add(letter);
      if (add(`-${letter}`, end < word.text.length ? withoutStart(word, end) : undefined, false))
        return;
    }
    if (!word.known) reading.isUncertain = true;
  }

  while (next < args.length) {
    const word = args[next++] as ShellWord;
    const start = startOf(word);
    if (word.known && start === "--") break;
    if (start.startsWith("-") && word.text !== "-") {
      addAll(word, start);
      if (stop && reading.options.at(-1)?.names.includes(stop)) break;
      continue;
    }
    // A home folder or a process substitution is a path.
    if (!word.known && start === "" && !/^(~|[<>]\()/.test(word.text)) reading.isUncertain = true;
    reading.operands.push(word);
    if (stop) break;
  }
  return { ...reading, operands: reading.operands.concat(args.slice(next)) };
}

export function findOption(
  { options }: ShellArguments,
  ...names: string[]
): ShellOption | undefined {
  return options.findLast((option) => names.some((name) => option.names.includes(name)));
}
