// One run of a script: where it is, and what its calls add to the trace.

import type { Command } from "../../model/command.js";
import { moveTo, type WorkingDirectory } from "../../model/directory.js";
import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import { anyWord, folderWord, known, piecesOf, wordFrom } from "../../model/words.js";
import type { NestedCommand, Program, ProgramEffect } from "../../programs/types.js";
import { addCode } from "../code.js";
import { invoke } from "../invoke.js";
import type { Context, Trace } from "../trace.js";
import { Connection } from "./databases.js";
import type { Origin } from "./values.js";

const FOLDER_VARIABLES = new Map([
  ["HOME", "home"],
  ["USERPROFILE", "home"],
  ["PWD", "current"],
  ["TMPDIR", "temporary"],
] as const);

/** How a script starts a command. */
interface Start {
  folder: ShellWord | undefined;
  /** Whether the script gives it its input. */
  isFed: boolean;
}

export class Script {
  /** The strings that may end up in a file, if the script writes one. */
  readonly strings = new Set<string>();
  /** The databases that it opens. The first stands for one that a framework has opened for it. */
  readonly connections = [new Connection()];
  readonly interpreter: Command;
  readonly #trace: Trace;
  readonly #context: Context;
  #directory: WorkingDirectory;
  #firstWrite: ProgramEffect | undefined;

  constructor(trace: Trace, command: Command, context: Context) {
    this.#trace = trace;
    this.interpreter = command;
    this.#context = { ...context, stdout: undefined, offset: undefined };
    this.#directory = context.directory;
  }

  /** The value of one of its strings, into which the shell may have put values of its own. */
  addString(text: string): ShellWord {
    const word = wordFrom(this.#trace.marks.restore(text));
    this.strings.add(word.text);
    return word;
  }

  folder(folder: "home" | "current" | "temporary"): ShellWord {
    if (folder !== "current") return folderWord(folder, folder === "home" ? "$HOME" : "$TMPDIR");
    return wordFrom([{ kind: "folder", folder, text: "$PWD", directory: this.#directory }]);
  }

  environmentVariable(name: string): ShellWord {
    const { assignments, variables } = this.#context;
    const assigned = assignments.findLast((one) => one.name === name);
    if (assigned) return assigned.value;
    const value = variables?.forChild("", true).get(name) ?? "outside";
    if (typeof value === "object" && !value.elements) return wordFrom(value.pieces);
    const folder = value === "outside" ? FOLDER_VARIABLES.get(name as "HOME") : undefined;
    return folder ? this.folder(folder) : anyWord(`$${name}`);
  }

  /** The database that it opened last. */
  get connection(): Connection {
    return this.connections.at(-1) as Connection;
  }

  changeFolder(folder: ShellWord | "unknown"): void {
    this.#directory = moveTo(this.#directory, folder);
  }

  addEffects(effects: ProgramEffect[]): void {
    this.#firstWrite ??= effects.find(({ kind, how, sources }) => {
      return kind === "write" && how !== "folder" && !sources;
    });
    const command = this.interpreter;
    const context = { ...this.#context, directory: this.#directory };
    this.#trace.addStep({ context, command, origin: command.name, effects: () => effects });
  }

  runWords(words: ShellWord[], start: Start): void {
    this.#follow({ words }, start);
  }

  runShell(line: ShellWord, start: Start): void {
    this.#follow({ script: wordFrom(piecesOf(line).map(asShellText)), language: "sh" }, start);
  }

  /** Notes that the script runs, as code of its own, text that it has read or downloaded. */
  evaluate(origin: Origin): void {
    const sources = origin === "stdin" ? this.interpreter.stdin.from : this.#download(origin);
    addCode(this.#trace, this.interpreter, undefined, sources);
  }

  /** Counts code that is read again, as that of `eval` is, against the limits. */
  countText(code: string): void {
    this.#trace.countText(code.length);
  }

  cannotTell(text: string, why: string): void {
    this.#trace.cannotTell(text, why);
  }

  finish(): void {
    const actions = this.connections.flatMap((connection) =>
      connection.destructions(this.interpreter, this.strings),
    );
    if (actions.length > 0) {
      this.#trace.addStep({
        context: this.#context,
        command: this.interpreter,
        effects: () => [],
        actions: () => ({ actions, directory: this.#directory }),
      });
    }
    // Values are not followed into `write` calls, so any string counts as written.
    if (!this.#firstWrite || this.strings.size === 0) return;
    this.#firstWrite.text = anyWord([...this.strings].join("\n"));
  }

  #download({ downloader, address }: Exclude<Origin, "stdin">): Command[] {
    const program: Program = {
      names: [downloader],
      effects: () => [],
      actions: () => [{ kind: "downloads" }],
    };
    const { command } = invoke(this.#trace, [known(downloader), address], this.#context, {
      program,
    });
    return command ? [command] : [];
  }

  #follow(nested: NestedCommand, { folder, isFed }: Start): void {
    // The context is that inside the interpreter, and `follow` adds the interpreter itself.
    const wrappers = this.#context.wrappers.slice(0, -1);
    const context = { ...this.#context, wrappers, directory: this.#directory };
    if (isFed) context.stdin = { kind: "pipe", from: [] };
    this.#trace.follow(this.interpreter, { ...nested, folder }, context);
  }
}

/** The shell's reader takes this for one value that comes at run time and is not empty. */
function asShellText(piece: Piece): Piece {
  if (piece.kind !== "unknown" || piece.text.startsWith("$")) return piece;
  return { ...piece, text: `\${${piece.text.replace(/\W/g, "") || "value"}:?}` };
}
