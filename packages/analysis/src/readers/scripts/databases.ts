// What a script gives to the driver of a database. A statement is taken to go to the database that
// the script opened last.
import type { ProgramAction } from "../../model/action.js";
import type { Command } from "../../model/command.js";
import { valuesOf } from "../../model/options.js";
import type { ShellWord } from "../../model/types.js";
import { leadingText, withoutStart } from "../../model/words.js";
import { lossInSql } from "../../programs/records/databases/statements.js";
import { SCOPE_OPTIONS } from "../../programs/records/destroying.js";

const IN_MEMORY = /:memory:|mode=memory|^sqlite:\/\/$/;
/** What stands before the file in an address of SQLAlchemy or of PDO. */
const FILE_ADDRESS = /^sqlite(\+\w+)?:(\/\/\/)?/;

/** One database, and what the script tells it. */
export class Connection {
  /** What a method such as `flushall` destroys. */
  loses: string | undefined;
  readonly #name: ShellWord | undefined;
  readonly #isFile: boolean;
  readonly #statements: string[] = [];
  #committed = 0;

  constructor(name?: ShellWord, isFile = false) {
    const prefix = name && FILE_ADDRESS.exec(leadingText(name))?.[0];
    this.#name = prefix && !IN_MEMORY.test(name.text) ? withoutStart(name, prefix.length) : name;
    this.#isFile = isFile || prefix !== undefined;
  }

  send(sql: string): void {
    this.#statements.push(sql);
  }

  commit(): void {
    this.#committed = this.#statements.length;
  }

  rollBack(): void {
    this.#statements.length = this.#committed;
  }

  /** @param strings All the script's strings. One may name the database to a class of the project's. */
  destructions(interpreter: Command, strings: Iterable<string>): ProgramAction[] {
    const loss = lossInSql(this.#statements.join(";\n"), true);
    const loses = this.loses ?? loss?.loses;
    if (loses === undefined || this.#isInMemory(strings)) return [];
    const name = this.#name;
    const scope = valuesOf(interpreter, ...SCOPE_OPTIONS);
    if (name && loss?.database) scope.push(name);
    const files = name && this.#isFile ? [name] : [];
    const target = loss?.database ?? name;
    return [{ kind: "destroys", what: "database", loses, target, scope, files }];
  }

  #isInMemory(strings: Iterable<string>): boolean {
    if (this.#name) return IN_MEMORY.test(this.#name.text);
    return this.#isFile || [...strings].some((text) => IN_MEMORY.test(text));
  }
}
