// Applies a program's record to the arguments of one command.
import { isGiven, valuesOf } from "../model/options.js";
import type { CommandInput, ShellAssignment, ShellWord } from "../model/types.js";
import { type ParsedOptions, parseOptions } from "./options.js";
import type {
  CommandRecord,
  Invocation,
  NestedCommand,
  Program,
  ShellArguments,
  ShellOption,
} from "./types.js";

/** What a command gets besides its arguments. */
export interface Surroundings {
  stdin: CommandInput;
  assignments: ShellAssignment[];
  textOf?: Invocation["textOf"];
}

/** The use of a program, or of one of its subcommands, together with its record. */
export class RecordedCall implements Invocation {
  readonly record: CommandRecord;
  /** The first of the names of the program or subcommand. */
  readonly name: string;
  readonly args: ShellWord[];
  readonly options: ShellOption[];
  readonly operands: ShellWord[];
  readonly isUncertain: boolean;
  readonly hasUnlistedOption: boolean;
  readonly hasOnlyReadOnlyOptions: boolean;
  readonly ambiguous: ShellWord[];
  readonly stdin: CommandInput;
  readonly assignments: ShellAssignment[];
  readonly textOf: Invocation["textOf"];
  readonly parent?: RecordedCall;

  constructor(record: CommandRecord, name: string, args: ShellWord[], around: Surroundings) {
    const parsed = parseArguments(record, args);
    this.record = record;
    this.name = name;
    this.args = args;
    this.options = parsed.options;
    this.operands = parsed.operands;
    this.isUncertain = parsed.isUncertain;
    this.hasUnlistedOption = parsed.hasUnlistedOption;
    this.hasOnlyReadOnlyOptions = parsed.hasOnlyReadOnlyOptions;
    this.ambiguous = parsed.ambiguous;
    this.stdin = around.stdin;
    this.assignments = around.assignments;
    this.textOf = around.textOf;
    if (around instanceof RecordedCall) this.parent = around;
  }

  // These are arrow functions so that a user's record may take them out of the call.
  readonly has = (...names: string[]): boolean => isGiven(this, ...names);
  readonly values = (...names: string[]): ShellWord[] => valuesOf(this, ...names);
  readonly value = (...names: string[]): ShellWord | undefined => this.values(...names).at(-1);
}

export function parseArguments(
  record: CommandRecord,
  args: ShellWord[],
  optionsComeFirst = record.optionsComeFirst ?? record.subcommands !== undefined,
): ParsedOptions {
  if (!record.parse) return parseOptions(args, record.options, optionsComeFirst);
  const {
    options,
    operands,
    isUncertain,
    hasUnlistedOption = false,
    ambiguous = [],
  } = record.parse(args, optionsComeFirst);
  const hasOnlyReadOnlyOptions = !hasUnlistedOption;
  return { options, operands, isUncertain, hasUnlistedOption, hasOnlyReadOnlyOptions, ambiguous };
}

interface Subcommand {
  /** The first of its names. */
  name: string;
  record: CommandRecord;
}

/** It only saves indexing the same table again. */
const SUBCOMMANDS = /*@__PURE__*/ new WeakMap<object, Map<string, Subcommand>>();

export function findSubcommand(
  { subcommands }: CommandRecord,
  name: string,
): Subcommand | undefined {
  if (!subcommands) return undefined;
  let byName = SUBCOMMANDS.get(subcommands);
  if (!byName) {
    byName = new Map();
    // Our own tables also put spaces between subcommands that differ but share a record.
    for (const [key, record] of Object.entries(subcommands)) {
      for (const group of key.split(/\s+/)) {
        const names = group.split("|");
        for (const alias of names) byName.set(alias, { name: names[0] as string, record });
      }
    }
    SUBCOMMANDS.set(subcommands, byName);
  }
  return byName.get(name);
}

/** What a command's record says about it. The options are those of all of its `calls`. */
export interface Interpretation extends ShellArguments {
  program: Program | undefined;
  /** The use of the program, and then of each subcommand. It is empty if there is no record. */
  calls: RecordedCall[];
  /** The arguments that no record accounts for: those of an unknown program or subcommand. */
  unrecorded: ShellWord[] | undefined;
  nested: NestedCommand[];
}

export function interpret(
  program: Program | undefined,
  args: ShellWord[],
  around: Surroundings,
): Interpretation {
  if (!program) {
    const { options, operands, isUncertain } = parseOptions(args, undefined);
    const nested = [{ suspects: args }];
    return { program, calls: [], unrecorded: args, nested, options, operands, isUncertain };
  }

  const calls = followSubcommands(
    new RecordedCall(program, program.names[0] as string, args, around),
  );
  const last = calls.at(-1) as RecordedCall;
  // A record with effects of its own takes other operands too, as `git stash` does.
  const isUnrecorded = last.record.subcommands && last.operands[0] && !last.record.effects;
  const unrecorded = isUnrecorded ? last.operands : undefined;

  const nested = calls.flatMap((one) => one.record.runs?.(one) ?? []);
  if (unrecorded && nested.length === 0) nested.push({ suspects: unrecorded });

  // Options were only looked for up to the subcommand, and one that has no record may have more.
  const rest = unrecorded ? parseArguments(last.record, unrecorded, false) : undefined;
  const levels = rest ? [...calls, rest] : calls;
  return {
    program,
    calls,
    unrecorded,
    nested,
    options: levels.flatMap(({ options }) => options),
    operands: (rest ?? last).operands,
    isUncertain: levels.some(({ isUncertain }) => isUncertain),
  };
}

/** This call, and then that of each subcommand that it goes on to. */
export function followSubcommands(start: RecordedCall): RecordedCall[] {
  const first = start.operands[0];
  const subcommand = first?.known ? findSubcommand(start.record, first.text) : undefined;
  if (!subcommand) return [start];
  const next = new RecordedCall(subcommand.record, subcommand.name, start.operands.slice(1), start);
  return [start, ...followSubcommands(next)];
}
