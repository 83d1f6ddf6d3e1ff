// The commands with which frameworks and migration tools reset a project's database.
import type { ProgramAction } from "../../../model/action.js";
import type { CommandRecord, Invocation, NestedCommand, ScriptLanguage } from "../../types.js";
import { type Conditions, destruction } from "../destroying.js";
import { valuesAfter } from "../effects.js";
import type { Family } from "../family.js";
import { withCommands } from "../subcommands.js";
import { ALL_TABLES, sqlActions } from "./clients.js";

/** The name of one of several databases may follow, as in `db:drop:primary`. */
const RAILS_TASK =
  /^(app:)?db:(reset|drop|purge|truncate_all|seed:replant|migrate:reset|(schema|structure):load)(:\w+)?$/;

export const FRAMEWORKS: Family = {
  "rails rake": () => ({
    ...taskRunner("e|environment= f|rakefile= n|dry-run T|tasks D|describe h|help", railsResets),
    optionsComeFirst: false,
    subcommands: {
      "runner|r": { options: "e|environment=", runs: railsRunner },
      "console|c": consoleIn("ruby", "e|environment="),
      "dbconsole|db": { options: "e|environment= database|db=", ...takesSql() },
    },
  }),
  mix: () =>
    taskRunner("r|repo= all", (tasks, call) => {
      if (tasks.includes("ecto.rollback")) return call.has("--all");
      return tasks.includes("ecto.drop") || tasks.includes("ecto.reset");
    }),
  "mvn|mvnw gradle|gradlew": () =>
    taskRunner("D|define|config= P= f|file= m|dry-run x|exclude-task=", (tasks) =>
      tasks.some((task) => /(^|:)(flyway:?clean|liquibase:?dropall)$/i.test(task)),
    ),
  flyway: () => ({
    hasGlobalOptions: true,
    actions: (call) => {
      const scope = valuesAfter(/^-(url|environment|configFiles)=/, call.args);
      const cleans = call.operands.some(({ text }) => text === "clean");
      return cleans ? destruction(call, { what: "database", loses: ALL_TABLES, scope }) : [];
    },
  }),
  liquibase: () => withCommands("url= defaults-file|config=", { "drop-all|dropAll": resets() }),
  prisma: () =>
    withCommands("schema= config= url=", {
      "migrate/reset": resets(),
      "db/push": resets({ needs: ["--force-reset", "--accept-data-loss"] }),
      "db/execute": takesSql(),
    }),
  "drizzle-kit": () => withCommands("config= url=", { push: resets({ needs: ["--force"] }) }),
  "sequelize|sequelize-cli": () =>
    withCommands("env= config= url=", { "db:drop db:migrate:undo:all": resets() }),
  knex: () =>
    withCommands("env= knexfile|config= cwd=", {
      "migrate:rollback": resets({ needs: ["--all"] }),
    }),
  "typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm": () =>
    withCommands("d|dataSource|config=", { "schema:drop": resets() }),
  "mikro-orm": () =>
    withCommands("config= r|run", {
      "schema:drop schema:fresh": resets({ needs: ["--run"] }),
      "migration:fresh": resets(),
    }),
  ace: () =>
    withCommands("c|connection|database=", {
      "migration:fresh migration:refresh migration:reset db:wipe db:truncate": resets(),
    }),
  artisan: () =>
    withCommands("env= database= path= step=", {
      "db:wipe migrate:fresh migrate:reset": resets(),
      "migrate:refresh": resets({ unless: ["--step"] }),
      tinker: consoleIn("php", "execute|command="),
    }),
  console: () =>
    withCommands("e|env= f|force", {
      "doctrine:database:drop|d:d:d doctrine:schema:drop|d:s:d": resets({ needs: ["--force"] }),
      "doctrine:fixtures:load|d:f:l": resets({ unless: ["--append"] }),
    }),
  "django-admin|manage.py|django": () =>
    withCommands("settings= database= pythonpath= v|verbosity=", {
      "flush reset_db reset_schema": resets(),
      migrate: resets({ operand: ["zero"], unless: ["--plan", "--fake"] }),
      dbshell: { actions: (call) => sqlActions(call, call.operands.slice(-1), undefined) },
      "shell shell_plus": consoleIn("python", "c|command= i|interface="),
    }),
  alembic: () => withCommands("c|config= n|name|env= x=", { downgrade: downgradesToBase() }),
  flask: () => withCommands("A|app= e|env-file=", { "db/downgrade": downgradesToBase() }),
  dotnet: () => withCommands(ENTITY_FRAMEWORK, entityFramework("ef/")),
  "dotnet-ef": () => withCommands(ENTITY_FRAMEWORK, entityFramework("")),
  "diesel sqlx": () =>
    withCommands("D|database-url|url=", { "database|db/reset database|db/drop": resets() }),
  goose: () => taskRunner("-dir= -table= -env|env-file=", (tasks) => tasks.includes("reset")),
  dbmate: () => withCommands("u|url= e|env= env-file=", { drop: resets() }),
  migrate: () =>
    withCommands("-path= -source= -database|database= -all", {
      drop: resets(),
      down: resets({ needs: ["-all"] }),
    }),
  "sea-orm-cli": () =>
    withCommands("u|database-url|url=", {
      "migrate/fresh migrate/refresh migrate/reset": resets(),
    }),
  payload: () => withCommands("", { "migrate:fresh migrate:refresh migrate:reset": resets() }),
  hanami: () => withCommands("e|env=", { "db/drop": resets() }),
  wp: () =>
    withCommands("path= url=", {
      "db/reset db/drop db/clean site/empty": resets(),
      "db/query": { actions: (call) => sqlActions(call, call.operands, undefined, false) },
    }),
  drush: () =>
    withCommands("r|root= l|uri|url=", { "sql:drop|sql-drop sql:create|sql-create": resets() }),
};

const ENTITY_FRAMEWORK = "p|project= s|startup-project= c|context= connection|url=";

/** A command that empties the database which the project's settings name. */
export function resets(conditions?: Conditions): CommandRecord {
  return {
    actions: (call) => destruction(call, { what: "database", loses: ALL_TABLES }, conditions),
  };
}

/** A command that runs the SQL which it gets on stdin. */
function takesSql(): CommandRecord {
  return { actions: (call) => sqlActions(call, [], undefined) };
}

/** A framework's console, which runs the code in `--command`, or else what it gets on stdin. */
function consoleIn(language: ScriptLanguage, options: string): CommandRecord {
  return { options, runs: (call) => [{ script: call.value("--command") ?? "stdin", language }] };
}

function railsRunner({ operands: [code] }: Invocation): NestedCommand[] {
  if (!code) return [];
  if (code.text.endsWith(".rb")) return [{ file: code, language: "ruby" }];
  return [{ script: code.text === "-" ? "stdin" : code, language: "ruby" }];
}

function downgradesToBase(): CommandRecord {
  return resets({ operand: ["base"], unless: ["--sql"] });
}

function entityFramework(prefix: string): Record<string, CommandRecord> {
  return {
    [`${prefix}database/drop`]: resets(),
    [`${prefix}database/update`]: resets({ operand: ["0"] }),
  };
}

/** A program that takes several tasks in any order, with variables such as `RAILS_ENV=test` among them. */
function taskRunner(
  options: string,
  resetsDatabase: (tasks: string[], call: Invocation) => boolean,
): CommandRecord {
  return {
    options,
    hasGlobalOptions: true,
    runs: ({ args }) => [{ suspects: args }],
    actions: (call): ProgramAction[] => {
      // `mix do` has commas between its tasks.
      const tasks = call.operands.map(({ text }) => text.replace(/,$/, ""));
      if (!resetsDatabase(tasks, call)) return [];
      const scope = valuesAfter(/^\w*(ENV|URL)=/, call.operands);
      return destruction(call, { what: "database", loses: ALL_TABLES, scope });
    },
  };
}

function railsResets(tasks: string[], call: Invocation): boolean {
  if (call.has("--tasks", "--describe")) return false;
  const migratesToNothing = tasks.includes("db:migrate") && tasks.includes("VERSION=0");
  return migratesToNothing || tasks.some((task) => RAILS_TASK.test(task));
}
