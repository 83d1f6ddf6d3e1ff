// The conditions of a `forbid` on where a command runs, and with which variables.
import { likeliest, startOf, withoutStart, wordMatches } from "@codex-kit/analysis/internal";
import type { Analysis, Certainty, Command } from "@codex-kit/hooks/files";
import type { ShellWord } from "@codex-kit/hooks/shell";
import { isRecord } from "@codex-kit/protocol/internal";
import { valuesOfVariable } from "../environment.js";
import { isMatchingFolder } from "../exceptions.js";
import { checkedGlobs, show } from "../options.js";

/** A command is forbidden only if all of these hold. */
export interface Surroundings {
  /**
   * The value of each variable, whether the line sets it or the hook has it. `*` stands for any
   * text, and `|` joins alternatives.
   */
  env?: Record<string, string>;
  /** Globs for the folder in which the command runs, after any `cd` or option such as `-chdir`. */
  in?: string | readonly string[];
}

export interface Condition {
  /** Words that follow the command in a sentence. */
  phrase: string;
  holds(call: Analysis, command: Command): Certainty;
}

export function conditionsOf(surroundings: Surroundings): Condition[] {
  const conditions: Condition[] = [];
  if (surroundings.env !== undefined) conditions.push(...variableConditions(surroundings.env));
  if (surroundings.in !== undefined) conditions.push(folderCondition(surroundings.in));
  return conditions;
}

function folderCondition(given: unknown): Condition {
  const globs = checkedGlobs('The "in" of forbid', given);
  const answerFor = (call: Analysis, folder: string | undefined): Certainty => {
    if (folder === undefined) return "unknown";
    return isMatchingFolder(call, folder, globs) ? "yes" : "no";
  };
  return {
    phrase: `in \`${globs.join(", ")}\``,
    holds: (call, { folders }) => likeliest(folders.map((folder) => answerFor(call, folder))),
  };
}

function variableConditions(env: unknown): Condition[] {
  const entries = isRecord(env) ? Object.entries(env) : [];
  const isCondition = (entry: [string, unknown]): entry is [string, string] =>
    /^[A-Za-z_]\w*$/.test(entry[0]) && typeof entry[1] === "string" && entry[1] !== "";
  if (entries.length === 0 || !entries.every(isCondition)) {
    throw new TypeError(
      `The "env" of forbid takes names and patterns, such as { PGHOST: "prod*" }, but got ${show(env)}.`,
    );
  }
  return entries.map(([name, pattern]) => ({
    phrase: `with \`${name}=${pattern}\``,
    holds(call, command) {
      const possible = [
        ...valuesOfVariable(call, command, name, process.env[name]),
        ...valuesAmongArguments(command, name),
      ];
      // An empty variable is as good as none, which not even `*` should match.
      const values = possible.filter(({ text }) => text !== "");
      return likeliest(values.map((value) => wordMatches(value, pattern)));
    },
  }));
}

/** Programs such as make and rake take variables as arguments, as in `make deploy ENV=prod`. */
function valuesAmongArguments({ args }: Command, name: string): ShellWord[] {
  const start = `${name}=`;
  const assignments = args.filter((word) => startOf(word).startsWith(start));
  return assignments.map((word) => withoutStart(word, start.length));
}
