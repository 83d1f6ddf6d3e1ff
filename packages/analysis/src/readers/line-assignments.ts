// The variables that a line sets for the commands that follow.
import type { Command } from "../model/command.js";
import type { LineAssignment, ShellWord } from "../model/types.js";

export class LineAssignments {
  readonly all: LineAssignment[] = [];
  /** Whether `set -a` has run. */
  exportsAll = false;
  readonly #commands: readonly Command[];
  readonly #exported = new Set<string>();
  readonly #latest = new Map<string, LineAssignment>();
  /** Those whose branch or shell has not ended yet. */
  readonly #inForce: LineAssignment[] = [];

  constructor(commands: readonly Command[]) {
    this.#commands = commands;
  }

  add(name: string, value: ShellWord): void {
    const isExported = this.exportsAll || this.#exported.has(name);
    const assignment = { name, value, commandsBefore: this.#commands.length, isExported };
    this.all.push(assignment);
    this.#inForce.push(assignment);
    this.#latest.set(name, assignment);
  }

  export(name: string): void {
    this.#exported.add(name);
    const latest = this.#latest.get(name);
    if (latest) latest.isExported = true;
  }

  /** Reads a branch or the code of another shell, after which its assignments may not hold. */
  confine<Result>(read: () => Result): Result {
    const start = this.#inForce.length;
    try {
      return read();
    } finally {
      for (const ended of this.#inForce.splice(start)) ended.sureUntil = this.#commands.length;
    }
  }
}
