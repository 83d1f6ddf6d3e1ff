import type { Function as FunctionDefinition } from "unbash";
import type { WorkingDirectory } from "../../model/directory.js";
import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import { piecesOf } from "../../model/words.js";

export interface DefinedFunction {
  node: FunctionDefinition;
  /** The code in which it is defined, and where that starts in the line. */
  source: string;
  offset: number | undefined;
  /** Whether its body uses its parameters, or has a part that only a call can settle. */
  isOpen: boolean;
  followedCalls: number;
  /** Whether a call of it is being followed, so that it may not call itself. */
  isBeingRead?: boolean;
}

/** What is known of a variable that the line sets. */
export interface Value {
  pieces: Piece[];
  /** For the variable of a loop over a glob: the folder in which the glob was matched. */
  matchedIn?: WorkingDirectory;
  /** For an array: all its elements. */
  elements?: Piece[][];
}

/** A variable may have a known value, have been changed in an unknown way, or come from outside. */
export type Lookup = Value | "changed" | "outside";

/** A name that code may assign: one with no `$` in front, or the one in `${name:=value}`. */
const BARE_NAME = /(?<![\w$./-]|\$\{)[A-Za-z_]\w*|(?<=\$\{)\w+(?=:{0,2}=)/g;

/** Code that can set a variable without spelling out its name: `eval`, `source`, `.` or `read $name`. */
const SETS_ANY_NAME =
  /(?:^|[\s;&|({])(?:(?:eval|source)\s|(?:read|declare|typeset|export|local|unset|printf -v)\s+(?:-\w+\s+){0,4}["']?\$)|(?:^|[\n;&|({]|\b(?:do|then|else)) {0,20}\. /;

/** The names of the positional parameters that are followed. */
const PARAMETERS = /*@__PURE__*/ "123456789@".split("");

/** The variables of one shell, as far as the line has been read. */
export class Variables {
  /** The functions defined so far that may change the folder. */
  readonly functionsThatMove = new Set<string>();
  /** The functions defined so far whose calls are followed. */
  functions = new Map<string, DefinedFunction>();
  /** The code that this shell runs. */
  readonly #code: string;
  /** Looks up what this code does not set: in the parent shell, or around a function or a trap. */
  readonly #outer: ((name: string) => Lookup) | undefined;
  readonly #values = new Map<string, Value>();
  readonly #changed = new Set<string>();
  /** Names that may change at any moment, because a function or a trap assigns them. */
  readonly #volatile = new Set<string>();
  readonly #exported = new Set<string>();
  /** The names set so far, in order, so that those of a branch can be forgotten after it. */
  readonly #journal: string[] = [];
  #timesNamed: Map<string, number> | undefined;
  #isFollowing = true;
  #hasForgottenAll = false;

  constructor(code: string, outer?: (name: string) => Lookup) {
    this.#code = code;
    this.#outer = outer;
  }

  get(name: string): Lookup {
    const value = this.#values.get(name);
    if (value) return value;
    if (this.#changed.has(name)) return "changed";
    const inherited = this.#outer?.(name) ?? "outside";
    return this.#hasForgottenAll && inherited !== "outside" ? "changed" : inherited;
  }

  set(name: string, value: Value | undefined): void {
    this.#changed.add(name);
    if (!value || !this.#isFollowing || this.#volatile.has(name)) {
      this.#values.delete(name);
      return;
    }
    this.#values.set(name, value);
    this.#journal.push(name);
  }

  /** Sets `$1` and so on, as far as each word is sure to be one parameter. */
  setParameters(words: ShellWord[]): void {
    this.forgetParameters();
    for (const [index, word] of words.slice(0, 9).entries()) {
      if (word.splits) return;
      this.set(String(index + 1), { pieces: piecesOf(word) });
    }
    if (words.length <= 9) this.set("@", { pieces: [], elements: words.map(piecesOf) });
  }

  forgetParameters(): void {
    for (const name of PARAMETERS) this.set(name, undefined);
  }

  export(name: string): void {
    this.#exported.add(name);
  }

  /** Forgets every value, also those that were inherited, as after `source`. */
  forgetAll(): void {
    this.#values.clear();
    this.#hasForgottenAll = true;
  }

  /** Gives up on all variables, as after `declare -n`, with which one assignment changes another. */
  stopFollowing(): void {
    this.#isFollowing = false;
    this.forgetAll();
  }

  /** Keeps the value of a `readonly` variable, and gives up on it if code tries to assign another. */
  followUntilSet(name: string): void {
    this.#volatile.add(name);
  }

  /** Gives up on one variable, as after `declare -i`, which changes what `=` does. */
  stopFollowingName(name: string): void {
    this.#volatile.add(name);
    this.set(name, undefined);
  }

  /** Marks the start of code that may be skipped. Pass the result to `endBranch`. */
  startBranch(): number {
    return this.#journal.length;
  }

  /** Forgets the values that were set since `startBranch`. */
  endBranch(start: number): void {
    for (const name of this.#journal.splice(start)) this.#values.delete(name);
  }

  /** Forgets each variable that this code may assign, as before the body of a loop is read. */
  forgetNamedIn(code: string): void {
    if (SETS_ANY_NAME.test(code)) this.forgetAll();
    if (/\b(shift|set)\b/.test(code)) this.forgetParameters();
    for (const [name] of code.matchAll(BARE_NAME)) {
      const affectsExpansion = /^(HOME|TMPDIR|PWD|IFS|CDPATH)$/.test(name);
      if (affectsExpansion || this.get(name) !== "outside") this.set(name, undefined);
    }
  }

  /** Reads code that runs later, such as a function's body, with its own view of the variables. */
  defer(code: string, read: (variables: Variables) => void): void {
    const view = new Variables(code, (name) => this.#valueAtAnyTime(name));
    read(view);
    for (const name of view.#changed) this.stopFollowingName(name);
    if (!view.#isFollowing || SETS_ANY_NAME.test(code)) this.stopFollowing();
  }

  /** The variables of a shell that this one starts. A wrapper such as `sudo` may drop them. */
  forChild(code: string, keepsEnvironment: boolean): Variables {
    return new Variables(code, (name) => {
      const value = this.get(name);
      const isPassedOn = keepsEnvironment && (this.#exported.has(name) || name === "HOME");
      return isPassedOn || value === "outside" ? value : "changed";
    });
  }

  /** A value holds at any later time only if the code names its variable in no other place. */
  #valueAtAnyTime(name: string): Lookup {
    if (!this.#timesNamed) {
      this.#timesNamed = new Map();
      for (const [found] of this.#code.matchAll(BARE_NAME)) {
        this.#timesNamed.set(found, (this.#timesNamed.get(found) ?? 0) + 1);
      }
    }
    const value = this.get(name);
    // A variable with a known value has been named once already, by its assignment.
    const allowed = typeof value === "object" ? 1 : 0;
    const timesNamed = this.#timesNamed.get(name) ?? 0;
    const isParameter = /^[\d@]/.test(name);
    const isStable = timesNamed <= allowed && !isParameter;
    return isStable ? value : "changed";
  }
}
