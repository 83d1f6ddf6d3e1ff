import { isAbsolute, join } from "node:path";
import { parseShell, type ShellCommand } from "@codex-kit/hooks/shell";
import type { ExpandedCommand } from "./expansions.js";
import { preloadedFiles, scriptArgument } from "./script-argument.js";

// The reader lists commands without their control flow, so these made-up commands mark it.
const BRANCH_MARK = "codex-kit-branch";
const ALTERNATIVE_MARK = "codex-kit-alternative";

const BUILTIN =
  /^(:|\.|\[\[?|alias|break|builtin|cd|command|continue|declare|echo|eval|exec|exit|export|false|hash|kill|let|local|popd|print|printf|pushd|pwd|read|readonly|return|set|setopt|shift|shopt|source|test|time|trap|true|type|typeset|ulimit|umask|unset|wait)$/;
/** After these commands, the next program is still looked for on the same PATH. */
const KEEPS_PATH = /^(env|timeout|nice|nohup|cat|tee|jq|git|dirname|mkdir|(ba|z|da)?sh)$/;
/** These commands may set any variable, and define functions. */
const LOADS_CODE = /^(source|\.|eval)$/;
/** What these commands run sees other files. */
const RUNS_ELSEWHERE = /^(docker|podman|kubectl|ssh|chroot|wsl)$/;
const ONLY_GIVES_UP = /^(:|true|false|exit|return|echo|printf)$/;
/** These commands test for the files or programs that they name, or create them. */
const TESTS_OR_CREATES = /^(test|\[|cp|mv|curl|tee|which|type|hash)$/;
const REDIRECTION_TARGET = />\s*["']?([^\s"';&|<>()]+)/g;
/** A line with one of these may name files and programs that only another machine has. */
const CHOOSES_BY_PLATFORM = /\bcase\s.*\besac\b|\buname\b|\bOSTYPE\b/s;
const SETS_PATH_OR_FUNCTION = /\bPATH=|\(\)\s*\{/;
const FOLDER_OPTION = /^(-C|--(chdir|cwd|dir|directory|prefix|filter|workspace))(=|$)/;
const RELATIVE_OR_ABSOLUTE_PATH = /^\.{0,2}\//;
const CD_IN_SUBSHELL = /.\(\s*cd\s/s;

const DOUBLE_BRACKET_TEST = /\[\[ ([^[\]]*) \]\]/g;
const AND_OR = /&&|\|\|/g;
const OR_OR_ELSE = /\|\||(?<=[;\n]\s{0,8})else(?=\s)/g;
const THEN = /(?<=[;\n]\s{0,8})then(?=\s)/g;

/** A file or a program without which a command cannot work. */
export interface Need {
  kind: "program" | "executable" | "script";
  /** A name to find on PATH, or a path from where the hook starts. It may hold stand-ins. */
  word: string;
  /** The file may be absent, as when the command tests for it or makes it first. */
  isOptional?: boolean;
}

/** Lists what a hook's command is sure to need. Whatever is in doubt is left out. */
export function needsOf(expanded: ExpandedCommand): Need[] {
  const { commands } = parseShell(withControlFlowMarks(expanded.line));
  const walk = new CommandWalk(expanded);
  for (const [index, command] of commands.entries()) {
    if (RUNS_ELSEWHERE.test(command.name)) break;
    if (command.name === ALTERNATIVE_MARK) {
      // A real alternative runs only if what came before it failed.
      if (!ONLY_GIVES_UP.test(commands[index + 1]?.name ?? "")) break;
    } else {
      walk.visit(command);
    }
  }
  return walk.needs;
}

/** Puts a mark after each `||`, `else` and `then`, and turns `[[ -f x ]]` into a command. */
function withControlFlowMarks(line: string): string {
  return line
    .replace(DOUBLE_BRACKET_TEST, (_, test: string) => `[ ${test.replace(AND_OR, "")} ]`)
    .replace(OR_OR_ELSE, `$& ${ALTERNATIVE_MARK} &&`)
    .replace(THEN, `$& ${BRANCH_MARK} &&`);
}

/** Follows a line's commands in order, keeping track of what each leaves for the next. */
class CommandWalk {
  readonly needs: Need[] = [];
  readonly #expanded: ExpandedCommand;
  /** The arguments so far. A command that names a file may test for it, or create it. */
  readonly #mentioned = new Set<string>();
  /** The folder that `cd` has led to, or undefined once that cannot be known. */
  #folder: string | undefined = "";
  readonly #choosesByPlatform: boolean;
  #knowsPath: boolean;
  #knowsVariables = true;

  constructor(expanded: ExpandedCommand) {
    this.#expanded = expanded;
    this.#choosesByPlatform = CHOOSES_BY_PLATFORM.test(expanded.line);
    this.#knowsPath = !this.#choosesByPlatform && !SETS_PATH_OR_FUNCTION.test(expanded.line);
    for (const [, target = ""] of expanded.line.matchAll(REDIRECTION_TARGET)) {
      this.#mentioned.add(target);
    }
  }

  visit(command: ShellCommand): void {
    const { name, program, args } = command;
    const script = scriptArgument(command);
    const ownArgs = script ? args.slice(0, args.indexOf(script)) : args;
    if (name !== "git" && ownArgs.some(({ text }) => FOLDER_OPTION.test(text))) {
      this.#folder = undefined;
    }

    if (name !== BRANCH_MARK && !BUILTIN.test(program)) this.#needProgram(program);
    for (const { text } of preloadedFiles(name, ownArgs)) {
      // Any other value is the name of a package.
      const isPath = RELATIVE_OR_ABSOLUTE_PATH.test(this.#expanded.valueOf(text));
      if (isPath) this.#needFile("script", text);
    }
    if (script?.known) this.#needFile("script", script.text);

    if (name === "cd" || name === "pushd") this.#changeFolder(command);
    // `command -v NAME` is another way to test for a program.
    if (TESTS_OR_CREATES.test(name) || args[0]?.text === "-v") {
      for (const { text } of args) this.#mentioned.add(text);
    }
    if (LOADS_CODE.test(name)) this.#knowsVariables = false;
    const keepsPath = BUILTIN.test(name) || KEEPS_PATH.test(name);
    if (!keepsPath || !this.#knowsVariables) this.#knowsPath = false;
  }

  #needProgram(word: string): void {
    // The reader keeps an expansion that it cannot resolve as it was written.
    if (/[$`*?]/.test(word)) return;
    const isPath = this.#expanded.valueOf(word).includes("/");
    if (isPath) {
      this.#needFile("executable", word);
      return;
    }
    const isOptional = this.#mentioned.has(word) || this.#expanded.unsetVariableIn(word);
    // Without quotes, a variable may hold a program together with its options.
    const mayHaveOptions = this.#expanded.valueOf(word).includes(" ");
    if (this.#knowsPath && !isOptional && !mayHaveOptions) {
      this.needs.push({ kind: "program", word });
    }
  }

  #needFile(kind: Need["kind"], word: string): void {
    const path = this.#fromStart(word);
    if (path === undefined) return;
    if (!this.#knowsVariables && this.#expanded.unsetVariableIn(path)) return;
    const isMentioned = this.#isMentioned(word) || this.#isMentioned(path);
    this.needs.push({ kind, word: path, isOptional: isMentioned || this.#choosesByPlatform });
  }

  /** Whether an earlier command named the file, or a folder or variable that leads to it. */
  #isMentioned(word: string): boolean {
    const parts = word.split("/");
    return parts.some((_, last) => {
      const start = parts.slice(0, last + 1).join("/");
      return start !== "" && this.#mentioned.has(start);
    });
  }

  #changeFolder({ args }: ShellCommand): void {
    const target = args.find(({ text }) => !text.startsWith("-"));
    // A subshell's change of folder ends at a point that the list of commands does not show.
    const mayBeInSubshell = CD_IN_SUBSHELL.test(this.#expanded.line);
    this.#folder = target?.known && !mayBeInSubshell ? this.#fromStart(target.text) : undefined;
  }

  /** The word as a path from where the hook starts, or undefined if that cannot be known. */
  #fromStart(word: string): string | undefined {
    if (isAbsolute(this.#expanded.valueOf(word))) return word;
    if (this.#folder === undefined) return undefined;
    return this.#folder === "" ? word : join(this.#folder, word);
  }
}
