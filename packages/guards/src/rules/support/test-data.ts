// Tells whether the line plainly marks a database or a volume as a test's.
import type { Analysis, Command } from "@codex-kit/hooks/files";
import type { ShellAssignment } from "@codex-kit/hooks/shell";
import { valuesOfVariable } from "../../environment.js";
import { comparable, isScratch, nameOf } from "../../paths.js";
import { remembered } from "../../remembered.js";
import type { ActionOf } from "./actions.js";
import { textOfTarget } from "./destruction.js";

const TEST_NAME = /^(test|tests|testing|testdb|e2e|pytest|unittest)$/;
const LIVE_NAME = /^(prod|production|live|staging)$/;

/** The variables that choose an environment or a database. */
const CHOOSING_VARIABLE =
  /(^|_)(ENV|ENVIRONMENT|SETTINGS_MODULE|DATABASE|DB|PGDATABASE|PGHOST|PROJECT_NAME|COMPOSE_FILE|(DATABASE|DB|REDIS|MONGO\w*|POSTGRES)_(UR[LI]|NAME))$/;

/** The values that one thing which chooses a database may have. */
type Choice = string[];

export function isMarkedAsTest(call: Analysis, action: ActionOf<"destroys">): boolean {
  const [file] = action.files;
  if (file?.path !== undefined && isScratch(call, comparable(file.path))) return true;

  const target = textOfTarget(action);
  const names = (action.scope ?? []).map(({ text }) => text);
  if (target !== undefined) names.push(file ? nameOf(target) : target);
  const choices: Choice[] = names.map((name) => [name]);
  // A database that the command names is the one, whatever environment it runs in.
  const isNamed = target !== undefined && !target.startsWith("$");
  if (!isNamed) choices.push(...choicesAround(call, action));

  const isTest = (name: string): boolean => partsOf(name).some((part) => TEST_NAME.test(part));
  const isLive = (name: string): boolean => partsOf(name).some((part) => LIVE_NAME.test(part));
  return choices.some((choice) => choice.every(isTest)) && !choices.flat().some(isLive);
}

/** The values of the variables that choose a database, and the files of such variables. */
function choicesAround(call: Analysis, { command, variables }: ActionOf<"destroys">): Choice[] {
  // As in `dotenv -e .env.test -- prisma migrate reset`.
  const given = command.wrappers.flatMap(({ options }) =>
    options.flatMap(({ value }) => value ?? []),
  );
  const envFiles = given.map(({ text }) => nameOf(text)).filter((name) => name.startsWith(".env"));
  const values = variables ? valuesAmong(variables) : valuesInLine(call, command);
  return [...values, ...envFiles.map((name) => [name])];
}

function valuesAmong(variables: ShellAssignment[]): Choice[] {
  const last = new Map(variables.filter(isChoosing).map(({ name, value }) => [name, [value.text]]));
  return [...last.values()];
}

function valuesInLine(call: Analysis, command: Command): Choice[] {
  const names = new Set([...namesSetBy(call), ...namesAmong(command.assignments)]);
  return [...names].map((name) => valuesOfVariable(call, command, name).map(({ text }) => text));
}

const namesSetBy = /*@__PURE__*/ remembered((call: Analysis) => namesAmong(call.assignments));

function namesAmong(assignments: ShellAssignment[]): Set<string> {
  return new Set(assignments.filter(isChoosing).map(({ name }) => name));
}

function isChoosing({ name }: ShellAssignment): boolean {
  return CHOOSING_VARIABLE.test(name);
}

/** The words of a name or an address, in lower case. A user called `test` marks nothing. */
function partsOf(name: string): string[] {
  const withoutUser = name.slice(0, 1000).replace(/\/\/[^/]*@/, "//");
  const spaced = withoutUser.replace(/([a-z])([A-Z])/g, "$1 $2");
  return spaced.toLowerCase().match(/e2e|[a-z]+/g) ?? [];
}
