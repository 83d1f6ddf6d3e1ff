import type { ProgramAction } from "../../model/action.js";
import type { ShellWord } from "../../model/types.js";
import { joinWords } from "../../model/words.js";
import type { CommandRecord, Invocation, NestedCommand } from "../types.js";

/**
 * The records of related programs, by name in lower case. In a key, `|` joins the names of one
 * program, and a space separates programs that are alike. A record is built when it is first used.
 */
export type Family = Record<string, () => CommandRecord>;

/** The options of a program that takes a count as an option, as in `head -20`. */
export const DIGITS = "0 1 2 3 4 5 6 7 8 9";

/** The `runs` of a program that takes a helper's command as the value of these options. */
export function helpersIn(...options: string[]): CommandRecord["runs"] {
  return (call) => call.values(...options).map((command) => ({ suspects: [command] }));
}

/** The `secrets` of a program that takes a password or a token as the value of these options. */
export function secretsIn(...options: string[]): (call: Invocation) => ShellWord[] {
  return (call) => call.values(...options);
}

/** The `secrets` of a program that reads a password or a token from stdin. */
export function secretInput({ stdin }: Invocation): ShellWord[] {
  return stdin.text ? [stdin.text] : [];
}

/** The record of a command that opens no file, runs nothing, and may change something else. */
export function withoutFiles(options?: string): CommandRecord {
  return { options, effects: () => [] };
}

/** What an interpreter runs when it reads its code from stdin, as with `python -`. */
export function codeFromStdin(language: NestedCommand["language"]): NestedCommand[] {
  return [{ script: "stdin", language }];
}

/** The `actions` of a command that does this whatever its arguments are. */
export function doing(action: ProgramAction): CommandRecord["actions"] {
  return () => [action];
}

/** The `actions` of a command that keeps its arguments in a file of settings. */
export function storesArguments({ args }: Invocation): ProgramAction[] {
  return [{ kind: "stores", text: joinWords(args) }];
}

/** The `actions` of a command that makes variables of its first operand. */
export function loadsOperand({ operands: [text] }: Invocation): ProgramAction[] {
  return text && !text.known ? [{ kind: "loads", text }] : [];
}

/** The `actions` of a program whose arguments, such as a filter of jq, end up in its output. */
export function insertsArguments({ args }: Invocation): ProgramAction[] {
  return [{ kind: "inserts", text: joinWords(args) }];
}

/** The `actions` of a program that takes substitutions such as `s/old/new/`, and inserts `new`. */
export function insertsReplacements({ args }: Invocation): ProgramAction[] {
  const substitution = /(?<![a-z])s([/|#])(?:(?!\1).){0,500}\1(.{1,2000})/;
  const texts = args.flatMap(({ text }) => substitution.exec(text)?.[2] ?? []);
  return texts.map((text) => ({ kind: "inserts", text }));
}

/** The record of a `config` command whose `set` keeps its arguments in a file. */
export function configCommand(options?: string): CommandRecord {
  return {
    ...withoutFiles(options),
    subcommands: { set: { ...withoutFiles(options), actions: storesArguments } },
  };
}

/** The `actions` of a command that runs a script from its address, as `deno run` can. */
export function runsAddress({ operands: [script] }: Invocation): ProgramAction[] {
  return /^https?:\/\//.test(script?.text ?? "") ? [{ kind: "runs", what: "address" }] : [];
}

/** The `actions` of a command that starts a shell, which waits unless it is given its input. */
export function opensShell({ stdin }: Invocation): ProgramAction[] {
  return stdin.kind === "terminal" ? [{ kind: "opens-shell" }] : [];
}
