import { homedir } from "node:os";
import { basename } from "node:path";
import type { Checkout } from "../../git.js";
import { ANCHORS } from "../../install/target.js";

/** Stand-ins are a number between two private-use characters, which the shell reads as text. */
const STAND_IN = /\ue000(\d+)\ue001/g;
/** `$NAME`, `${NAME}` or `${NAME:?message}`. The name is in one of the two groups. */
const PLAIN_VARIABLE = /(?<!\\)\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)(?::?\?[^{}]*)?\})/g;
/** `${NAME:-default}` or `${NAME:=default}`, with or without the colon. */
const VARIABLE_WITH_DEFAULT = /(?<!\\)\$\{([A-Za-z_]\w*):?[-=]([^{}]*)\}/g;
/** A substitution of `git rev-parse --show-toplevel`. The group is a fallback such as `|| pwd`. */
const CHECKOUT_ROOT =
  /(?:\$\(|`)\s*git rev-parse --show-toplevel(?:\s*2>\s*\/dev\/null)?\s*(\|\|\s*(?:pwd|echo \.)\s*)?[)`]/g;
const WORKING_FOLDER = /\$\(pwd\)|`pwd`|\$PWD\b|\$\{PWD\}/g;
/** The tilde of a word that starts with `~/`. */
const HOME_FOLDER = /(?<=^|[\s;&|(=])~(?=\/)/g;
/** The variables that a shell sets by itself and does not export. */
const SHELL_VARIABLE =
  /^(BASH\w*|ZSH\w*|E?UID|PPID|RANDOM|HOST(NAME|TYPE)?|OSTYPE|MACHTYPE|OLDPWD)$/;

/** What a command's variables and substitutions are filled from. */
export interface Surroundings {
  cwd: string;
  variables: NodeJS.ProcessEnv;
  checkout: Checkout | undefined;
  /** The shell that runs the command. */
  shell: string;
}

interface Expansion {
  written: string;
  value: string;
  /** The variable's name, if nothing sets it. */
  unsetVariable?: string;
  /** Whether the value is lost when git refuses the checkout. */
  needsGit?: boolean;
}

/**
 * A command in which each expansion whose value we know is replaced by a stand-in. So the shell
 * reader sees a plain word, and no value is ever read as shell syntax. Nothing is run.
 */
export class ExpandedCommand {
  readonly line: string;
  readonly #expansions: Expansion[] = [];
  readonly #command: string;
  readonly #surroundings: Surroundings;

  constructor(command: string, surroundings: Surroundings) {
    this.#command = command;
    this.#surroundings = surroundings;
    this.line = this.#replaceVariables(this.#replaceFolders(command));
  }

  /** A word of the line, as the shell would pass it on. */
  valueOf(word: string): string {
    return word.replace(STAND_IN, (text, index) => this.#expansions[index]?.value ?? text);
  }

  /** A word of the line, as its author wrote it. */
  asWritten(word: string): string {
    return word.replace(STAND_IN, (text, index) => this.#expansions[index]?.written ?? text);
  }

  unsetVariableIn(word: string): string | undefined {
    return this.#expansionsIn(word).find(({ unsetVariable }) => unsetVariable)?.unsetVariable;
  }

  needsGit(word: string): boolean {
    return this.#expansionsIn(word).some(({ needsGit }) => needsGit);
  }

  /** Whether the shell cuts the word in two, since it has no quotes and a value holds a space. */
  isSplit(word: string): boolean {
    const isUnquoted = this.line.split(/[\s;&|()]+/).includes(word);
    const isZsh = basename(this.#surroundings.shell) === "zsh";
    // No shell splits the value of ~, and zsh splits only the output of a command.
    const splittingForm = isZsh ? /^(\$\(|`)/ : /^[$`]/;
    const splits = ({ written, value }: Expansion): boolean =>
      splittingForm.test(written) && /\s/.test(value);
    return isUnquoted && this.#expansionsIn(word).some(splits);
  }

  #expansionsIn(word: string): Expansion[] {
    const matches = [...word.matchAll(STAND_IN)];
    return matches.flatMap(([, index]) => this.#expansions[Number(index)] ?? []);
  }

  #standInFor(expansion: Expansion): string {
    let index = this.#expansions.findIndex(({ written }) => written === expansion.written);
    if (index === -1) index = this.#expansions.push(expansion) - 1;
    return `\ue000${index}\ue001`;
  }

  #replaceFolders(command: string): string {
    const { cwd, checkout } = this.#surroundings;
    // Outside a repository git prints nothing, and the path starts at the file system's root.
    let line = command.replaceAll(ANCHORS.mainCheckout, (written) =>
      this.#standInFor({ written, value: checkout?.mainRoot ?? "", needsGit: true }),
    );
    line = line.replace(CHECKOUT_ROOT, (written, fallback) => {
      if (fallback) return this.#standInFor({ written, value: checkout?.root ?? cwd });
      return this.#standInFor({ written, value: checkout?.root ?? "", needsGit: true });
    });
    // The working folder is written as a dot, since a script below it is a relative one.
    line = line.replace(WORKING_FOLDER, (written) => this.#standInFor({ written, value: "." }));
    return line.replace(HOME_FOLDER, (written) => this.#standInFor({ written, value: homedir() }));
  }

  #replaceVariables(line: string): string {
    const { variables } = this.#surroundings;
    const withoutPlain = line.replace(PLAIN_VARIABLE, (written, bareName, bracedName) => {
      const name: string = bareName ?? bracedName;
      if (this.#isSetByTheShell(name)) return written;
      const value = variables[name];
      if (value !== undefined) return this.#standInFor({ written, value });
      if (this.#isTestedFor(name)) return written;
      return this.#standInFor({ written, value: "", unsetVariable: name });
    });

    // A default may hold another, so they are replaced from the inside out.
    let result = withoutPlain;
    let previous: string;
    do {
      previous = result;
      result = previous.replace(VARIABLE_WITH_DEFAULT, (written, name, fallback) => {
        if (this.#isSetByTheShell(name)) return written;
        const value = variables[name];
        return value ? this.#standInFor({ written, value }) : fallback;
      });
    } while (result !== previous);
    return result;
  }

  /** Whether the command has a test such as `[ -n "$NAME" ]`, and so expects it to be unset. */
  #isTestedFor(name: string): boolean {
    return new RegExp(`\\s-[nz]\\s+"?\\$\\{?${name}\\b`).test(this.#command);
  }

  /** Whether the shell or the command itself sets the variable, which leaves it to the reader. */
  #isSetByTheShell(name: string): boolean {
    const assignment = new RegExp(`\\b${name}:?=|\\b(for|read)\\s+([-\\w]+\\s+){0,4}${name}\\b`);
    return SHELL_VARIABLE.test(name) || assignment.test(this.#command);
  }
}
