import { isAbsolute } from "node:path";
import type { Analysis, Command, NamedFile, ShellWord } from "@codex-kit/analysis";
import { piecesOf, valuesOf } from "@codex-kit/analysis/internal";
import { isInside } from "@codex-kit/protocol/internal";
import { isAnchored, TEST, unsetVariableIn } from "./read-hook-command.js";

const BUILTIN =
  /^(:|\.|\[|alias|break|builtin|cd|command|continue|declare|echo|eval|exec|exit|export|false|hash|kill|let|local|popd|print|printf|pushd|pwd|read|readonly|return|set|setopt|shift|shopt|source|test|time|trap|true|type|typeset|ulimit|umask|unset|wait)$/;
/** After these commands, the next program is still looked for on the same PATH. */
const KEEPS_PATH = /^(env|timeout|nice|nohup|cat|tee|jq|git|dirname|mkdir|(ba|z|da)?sh)$/;
/** These commands may set any variable, and define functions. */
const LOADS_CODE = /^(source|\.|eval)$/;
/** What these commands run sees other files. */
const RUNS_ELSEWHERE = /^(docker|podman|kubectl|ssh|chroot|wsl)$/;
const LOOKS_UP_PROGRAM = /^(which|type|hash|command)$/;
const DEFINES_FUNCTION = /\(\)\s*\{|\bfunction\s/;
/** A word with neither a folder nor an extension may be a task, or the value of an option. */
const FILE_NAME = /\/|\.\w+$/;

/** A file without which a command cannot work. */
export interface NeededFile {
  kind: "executable" | "script";
  path: string;
  /** The word that names it, and then those of each `cd` that leads to it, from the last. */
  words: [ShellWord, ...ShellWord[]];
  /** The file may be absent, as when the command tests for it or makes it first. */
  isOptional: boolean;
}

export type Need = NeededFile | { kind: "program"; name: string };

/** Lists what a hook's command is sure to need. Whatever is in doubt is left out. */
export function needsOf(analysis: Analysis): Need[] {
  const walk = new CommandWalk(analysis);
  for (const command of analysis.commands) {
    const runsElsewhere = command.wrappers.some(({ name }) => RUNS_ELSEWHERE.test(name));
    if (!runsElsewhere) walk.visit(command);
  }
  return walk.needs;
}

/** Goes through a line's commands in order, keeping track of what each leaves for the next. */
class CommandWalk {
  readonly needs: Need[] = [];
  readonly #analysis: Analysis;
  /** The paths that the commands so far test for or create. */
  readonly #expectedPaths: string[] = [];
  /** The programs and the variables that they test for. */
  readonly #testedNames = new Set<string | undefined>();
  /** The words of the `cd`s since the last that does not depend on the folder, from the last. */
  #folderWords: ShellWord[] = [];
  /** From here on, the line may name files and programs that only another machine has. */
  #choosesByPlatform = false;
  #knowsPath: boolean;
  #knowsVariables = true;

  constructor(analysis: Analysis) {
    const { assignments, commands, line } = analysis;
    const variables = [...assignments, ...commands.flatMap((command) => command.assignments)];
    this.#analysis = analysis;
    this.#knowsPath =
      !variables.some(({ name }) => name === "PATH") && !DEFINES_FUNCTION.test(line);
  }

  visit(command: Command): void {
    const { name, args, operands } = command;
    this.#needProgram(command);
    for (const file of this.#filesRunBy(command)) this.#needFile(file, command);

    const [folder] = name === "cd" || name === "pushd" ? operands : [];
    if (folder) this.#folderWords = isAnchored(folder) ? [folder] : [folder, ...this.#folderWords];
    if (TEST.names.includes(name)) this.#noteTest(command);
    if (LOOKS_UP_PROGRAM.test(name) && (name !== "command" || args[0]?.text === "-v")) {
      for (const { text } of args) this.#testedNames.add(text);
    }
    for (const { kind, path } of command.effects) {
      if (kind === "write" && path !== undefined) this.#expectedPaths.push(path);
    }
    if (name === "uname") this.#choosesByPlatform = true;
    if (LOADS_CODE.test(name)) this.#knowsVariables = false;
    const keepsPath = BUILTIN.test(name) || KEEPS_PATH.test(name);
    if (!keepsPath || !this.#knowsVariables) this.#knowsPath = false;
  }

  #noteTest(command: Command): void {
    for (const word of command.args) {
      this.#testedNames.add(unsetVariableIn(word));
      if (word.text.includes("OSTYPE")) this.#choosesByPlatform = true;
    }
    for (const { path, argument } of this.#mentionsOf(command)) {
      // An unset variable alone names no path.
      const isEmpty = argument && unsetVariableIn(argument) && piecesOf(argument).length === 1;
      if (path !== undefined && !isEmpty) this.#expectedPaths.push(path);
    }
  }

  #needProgram({ program, isAlternative }: Command): void {
    const isOptional = isAlternative || this.#choosesByPlatform || this.#testedNames.has(program);
    if (isOptional || BUILTIN.test(program)) return;
    const isOnPath = !program.includes("/") && this.#knowsPath;
    // A path to a program that has no record is checked as a file.
    if (isOnPath || (isAbsolute(program) && !this.#isRunAsFile(program))) {
      this.needs.push({ kind: "program", name: program });
    }
  }

  #isRunAsFile(program: string): boolean {
    const runs = this.#analysis.actions.filter(({ kind }) => kind === "runs");
    return runs.some(({ files }) => files.some(({ word }) => word === program));
  }

  #filesRunBy(command: Command): NamedFile[] {
    const runs = this.#analysis.actions.filter((action) => {
      return action.kind === "runs" && action.what === "file" && action.command === command;
    });
    const isPlain = command.options.length + command.subcommands.length === 0;
    const scripts = runs.flatMap(({ files }) => files);
    // Any other value of these options is the name of a package.
    const preloaded = valuesOf(command, "--require", "--import").filter((word) => {
      return scripts.length > 0 && (isAnchored(word) || word.text.startsWith("."));
    });
    return [
      ...this.#mentionsOf(command).filter(({ argument }) =>
        preloaded.some((one) => one === argument),
      ),
      ...scripts.filter(({ word }) => isPlain || FILE_NAME.test(word)),
    ];
  }

  #mentionsOf(command: Command): NamedFile[] {
    return this.#analysis.mentions.filter((file) => file.command === command);
  }

  #needFile({ path, glob, argument, word }: NamedFile, command: Command): void {
    if (path === undefined || glob !== undefined || !argument || word.includes("://")) return;
    const hasWildcard = piecesOf(argument).some(({ kind }) => kind === "glob");
    if (hasWildcard || (!isAnchored(argument) && command.folders.length > 1)) return;
    const words: NeededFile["words"] = isAnchored(argument)
      ? [argument]
      : [argument, ...this.#folderWords];

    const unset = words.flatMap((one) => unsetVariableIn(one) ?? []);
    const mayBeSet = (name: string): boolean =>
      !this.#knowsVariables || this.#testedNames.has(name);
    if (unset.some(mayBeSet)) return;
    const isExpected = this.#expectedPaths.some((expected) => isInside(path, expected));
    const isOptional = isExpected || this.#choosesByPlatform || command.isAlternative === true;
    const kind = word === command.program ? "executable" : "script";
    this.needs.push({ kind, path, words, isOptional });
  }
}
