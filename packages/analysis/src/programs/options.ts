import type { ShellWord } from "../model/types.js";
import { mayStartWithAnything, startOf, withoutStart } from "../model/words.js";
import type { ShellArguments, ShellOption } from "./types.js";

interface OptionDefinition {
  names: string[];
  value: "none" | "required" | "attached";
  isReadOnly: boolean;
  /** What the program does to the file that the value names. */
  file?: "read" | "write";
}

/** A record's options, by each of their spellings. */
export type OptionTable = ReadonlyMap<string, OptionDefinition>;

export interface ParsedOptions extends ShellArguments {
  hasUnlistedOption: boolean;
  /** Whether every option is spelt in full, and listed as read-only. */
  hasOnlyReadOnlyOptions: boolean;
  /** The words that must be left out to see the operands, if an option is not what we took it for. */
  ambiguous: ShellWord[];
}

const TABLES = /*@__PURE__*/ new Map<string, OptionTable>();

/** Reads the notation of `CommandRecord.options`, once for each text. */
export function optionTable(notation = ""): OptionTable {
  const cached = TABLES.get(notation);
  if (cached) return cached;

  const table = new Map<string, OptionDefinition>();
  for (const entry of notation.match(/\S+/g) ?? []) {
    const spellings = entry.replace(/^!|[=?][<>]?$/g, "").split("|");
    const definition: OptionDefinition = {
      names: spellings.map(withDashes),
      value: "none",
      isReadOnly: !entry.startsWith("!") && !entry.endsWith(">"),
    };
    if (/=[<>]?$/.test(entry)) definition.value = "required";
    if (entry.endsWith("<")) definition.file = "read";
    if (entry.endsWith(">")) definition.file = "write";
    if (entry.endsWith("?")) definition.value = "attached";
    for (const name of definition.names) table.set(name, definition);
  }
  TABLES.set(notation, table);
  return table;
}

function withDashes(spelling: string): string {
  if (spelling.startsWith("-")) return spelling;
  return spelling.length === 1 ? `-${spelling}` : `--${spelling}`;
}

/** If an abbreviation fits several options, it gets all their names, so that a guard on any fires. */
function expandAbbreviation(table: OptionTable, written: string): OptionDefinition | undefined {
  if (!written.startsWith("--") || written === "--") return undefined;
  const meant = new Set<OptionDefinition>();
  for (const [name, definition] of table) {
    if (name.startsWith(written)) meant.add(definition);
  }
  const definitions = [...meant];
  if (definitions.length <= 1) return definitions[0];
  return { names: definitions.flatMap(({ names }) => names), value: "none", isReadOnly: false };
}

/** Sorts arguments as getopt does. With `optionsComeFirst`, the first operand ends the options. */
export function parseOptions(
  args: ShellWord[],
  notation: string | undefined,
  optionsComeFirst = false,
): ParsedOptions {
  return new OptionParser(args, optionTable(notation)).parse(optionsComeFirst);
}

class OptionParser {
  readonly #args: ShellWord[];
  readonly #table: OptionTable;
  readonly #result: ParsedOptions = {
    options: [],
    operands: [],
    isUncertain: false,
    hasUnlistedOption: false,
    hasOnlyReadOnlyOptions: true,
    ambiguous: [],
  };
  #next = 0;

  constructor(args: ShellWord[], table: OptionTable) {
    this.#args = args;
    this.#table = table;
  }

  parse(optionsComeFirst: boolean): ParsedOptions {
    const result = this.#result;
    while (this.#next < this.#args.length) {
      const word = this.#args[this.#next++] as ShellWord;
      if (word.known && word.text === "--") break;
      if (startOf(word).startsWith("-") && word.text !== "-") {
        this.#readOptionWord(word);
        continue;
      }
      if (mayStartWithAnything(word)) result.isUncertain = true;
      result.operands.push(word);
      if (optionsComeFirst) break;
    }
    result.operands = result.operands.concat(this.#args.slice(this.#next));
    return result;
  }

  #readOptionWord(word: ShellWord): void {
    const start = startOf(word);
    const equals = start.indexOf("=");
    const name = equals === -1 ? start : start.slice(0, equals);
    const isLong = name.startsWith("--") || (name.length > 2 && this.#table.has(name));
    if (!isLong) this.#readLetters(word, start);
    else if (equals !== -1) this.#add(name, withoutStart(word, equals + 1));
    else if (word.known) this.#readLongOption(word);
    else this.#result.isUncertain = true;
  }

  #readLongOption(word: ShellWord): void {
    const { ambiguous, operands } = this.#result;
    const index = this.#next;
    const next = this.#args[index];
    this.#add(word.text, undefined);
    if (!next || this.#table.has(word.text)) return;
    const hasTakenValue = this.#next > index;
    // Before the first operand, a stray value only shifts the operands, and hides none.
    const mayHaveValue = operands.length > 0 && !startOf(next).startsWith("-");
    if (hasTakenValue) ambiguous.push(word);
    else if (mayHaveValue) ambiguous.push(word, next);
  }

  #readLetters(word: ShellWord, start: string): void {
    const seen = new Set<string>();
    for (let end = 2; end <= start.length; end++) {
      const name = `-${start.charAt(end - 1)}`;
      if (seen.has(name)) continue;
      seen.add(name);
      const takesValue = (this.#table.get(name)?.value ?? "none") !== "none";
      if (takesValue && (end < start.length || !word.known)) {
        this.#add(name, withoutStart(word, end));
        return;
      }
      this.#add(name, undefined);
    }
    if (!word.known) this.#result.isUncertain = true;
  }

  #add(written: string, attached: ShellWord | undefined): void {
    const result = this.#result;
    const exact = this.#table.get(written);
    const definition = exact ?? expandAbbreviation(this.#table, written);
    if (!definition) result.hasUnlistedOption = true;
    if (!exact?.isReadOnly) result.hasOnlyReadOnlyOptions = false;

    const option: ShellOption = { names: definition ? [...definition.names] : [written] };
    let value = attached;
    if (!value && definition?.value === "required") value = this.#args[this.#next++];
    if (value) option.value = value;
    // A value that splits may bring more options with it. An attached glob only repeats the option.
    if (value?.splits && (!attached || mayStartWithAnything(value))) result.isUncertain = true;
    result.options.push(option);
  }
}
