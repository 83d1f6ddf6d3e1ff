// Tells whether the line plainly marks a database or a volume as a test's.
import type { Analysis, Command } from "@codex-kit/hooks/files";
import type { ShellAssignment } from "@codex-kit/hooks/shell";
import { comparable, isScratch, nameOf } from "../../paths.js";
import { remembered } from "../../remembered.js";
import type { ActionOf } from "./actions.js";
import { textOfTarget } from "./destruction.js";

const TEST_NAME = /^(test|tests|testing|testdb|e2e|pytest|unittest)$/;
const LIVE_NAME = /^(prod|production|live|staging)$/;

/** The variables that choose an environment or a database. */
const CHOOSING_VARIABLE =
  /(^|_)(ENV|ENVIRONMENT|SETTINGS_MODULE|DATABASE|DB|PGDATABASE|PGHOST|PROJECT_NAME|COMPOSE_FILE|(DATABASE|DB|REDIS|MONGO\w*|POSTGRES)_(UR[LI]|NAME))$/;

export function isMarkedAsTest(call: Analysis, action: ActionOf<"destroys">): boolean {
  const [file] = action.files;
  if (file?.path !== undefined && isScratch(call, comparable(file.path))) return true;

  const target = textOfTarget(action);
  const names = (action.scope ?? []).map(({ text }) => text);
  // A database that the command names is the one, whatever environment it runs in.
  const isNamed = target !== undefined && !target.startsWith("$");
  if (target !== undefined) names.push(file ? nameOf(target) : target);
  if (!isNamed) names.push(...choicesAround(call, action));

  const parts = names.flatMap(partsOf);
  return parts.some((part) => TEST_NAME.test(part)) && !parts.some((part) => LIVE_NAME.test(part));
}

/** The values of the variables that choose a database, and the files of such variables. */
function choicesAround(call: Analysis, { command, variables }: ActionOf<"destroys">): string[] {
  const assignments = variables ?? [...exportedBefore(call, command), ...command.assignments];
  const values = new Map(
    assignments.filter(isChoosing).map(({ name, value }) => [name, value.text]),
  );
  // As in `dotenv -e .env.test -- prisma migrate reset`.
  const given = command.wrappers.flatMap(({ options }) =>
    options.flatMap(({ value }) => value ?? []),
  );
  const envFiles = given.map(({ text }) => nameOf(text)).filter((name) => name.startsWith(".env"));
  return [...values.values(), ...envFiles];
}

function isChoosing({ name }: ShellAssignment): boolean {
  return CHOOSING_VARIABLE.test(name);
}

/** For each command, the choosing variables that the line has set before it. */
const exportsOf = /*@__PURE__*/ remembered(({ commands, assignments }: Analysis) => {
  const pending = assignments.filter(isChoosing).reverse();
  const before = new Map<Command, ShellAssignment[]>();
  let current: ShellAssignment[] = [];
  for (const [index, command] of commands.entries()) {
    while ((pending.at(-1)?.commandsBefore ?? Number.POSITIVE_INFINITY) <= index) {
      const next = pending.pop() as ShellAssignment;
      current = [...current.filter(({ name }) => name !== next.name), next];
    }
    before.set(command, current);
  }
  return before;
});

function exportedBefore(call: Analysis, command: Command): ShellAssignment[] {
  // A suspected command is not listed, but the one among whose arguments it stands is.
  const listed = [...command.wrappers, command].findLast((one) => exportsOf(call).has(one));
  return (listed && exportsOf(call).get(listed)) ?? [];
}

/** The words of a name or an address, in lower case. A user called `test` marks nothing. */
function partsOf(name: string): string[] {
  const withoutUser = name.slice(0, 1000).replace(/\/\/[^/]*@/, "//");
  const spaced = withoutUser.replace(/([a-z])([A-Z])/g, "$1 $2");
  return spaced.toLowerCase().match(/e2e|[a-z]+/g) ?? [];
}
