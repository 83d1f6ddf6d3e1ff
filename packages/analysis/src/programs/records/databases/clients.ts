// The clients and tools of database servers.
import type { ProgramAction } from "../../../model/action.js";
import type { ShellWord } from "../../../model/types.js";
import { fileOnStdin, hasUnknownPiece, joinWords, leadingText } from "../../../model/words.js";
import type { CommandRecord, Invocation } from "../../types.js";
import { exposesFiles } from "../credentials.js";
import { destroys, destruction } from "../destroying.js";
import type { Family } from "../family.js";
import { withCommands } from "../subcommands.js";
import { optionsInAddress } from "./addresses.js";
import {
  type Loss,
  lossInMongoScript,
  lossInOutputOf,
  lossInRedisCommands,
  lossInSql,
} from "./statements.js";

export const ALL_TABLES = "every table of the database";

const POSTGRES = "h|host= p|port= U|username= d|dbname|database= maintenance-db=";
// The password must be attached to its option.
const MYSQL = "h|host= P|port= u|user= p|password? S|socket= D|database= defaults-file= protocol=";
const MONGO = "host= port= u|username= p|password= authenticationDatabase=";

export const DATABASE_CLIENTS: Family = {
  "psql pgcli usql": () =>
    sqlClient(
      `${POSTGRES} c|command= f|file= v|set|variable= o|output= P|pset= F|field-separator=`,
      "-c",
    ),
  "mysql mariadb mycli mysqlsh": () => sqlClient(`${MYSQL} e|execute=`, "-e", false),
  sqlcmd: () => sqlClient("S|host= U= P|password= d|database= i|file= o= Q|q|query=", "-Q"),
  "clickhouse-client snowsql": () =>
    sqlClient("h|host= port= u|user= password= d|database|dbname= q|query=", "--query", false),
  cqlsh: () => sqlClient("u|username= p|password= k|keyspace|database= e|execute=", "-e", false),
  clickhouse: () =>
    withCommands("", { client: sqlClient("h|host= d|database= q|query=", "-q", false) }),
  cockroach: () =>
    withCommands("host= url= certs-dir=", { sql: sqlClient("d|database= e|execute=", "-e") }),
  "sqlite3|sqlite duckdb": () => ({
    options: "-cmd|c|s= -init= -separator= -newline= -nullvalue= -readonly",
    actions: (call) => [...exposesFiles(call), ...fileDatabaseActions(call)],
  }),
  "mongosh|mongo": () => ({
    options: `${MONGO} eval= f|file=`,
    impliedOptions: optionsInAddress,
    actions: (call) =>
      statementActions(call, call.values("--eval"), lossInMongoScript, call.operands[0]),
  }),
  "redis-cli|valkey-cli|keydb-cli": () => ({
    options: "h|host= p= s= a|pass= u|url= n= r= i= user= cacert= cert= key= pattern=",
    impliedOptions: optionsInAddress,
    optionsComeFirst: true,
    actions: (call) => {
      const command = call.operands.length > 0 ? [joinWords(call.operands)] : [];
      return statementActions(call, command, lossInRedisCommands, undefined);
    },
  }),
  "dropdb pg_dropcluster": () => ({ options: POSTGRES, ...destroys("database", ALL_TABLES) }),
  "mysqladmin|mariadb-admin": () => ({
    ...withCommands(MYSQL, { drop: destroys("database", ALL_TABLES) }),
    // It takes several commands in a row.
    secrets: ({ args }) =>
      args.filter((_, index) => /^(old-)?password$/.test(args[index - 1]?.text ?? "")),
  }),
  pg_restore: () =>
    restoresWith(`${POSTGRES} c|clean f|file= l|list`, "--clean", ["--file", "--list"]),
  mongorestore: () =>
    restoresWith(`${MONGO} uri|url= d|db|database= drop dryRun`, "--drop", ["--dryRun"]),
};

/** A client that runs the SQL in `option`, or else what it gets on stdin. */
export function sqlClient(options: string, option: string, canRollBack = true): CommandRecord {
  return {
    options,
    impliedOptions: optionsInAddress,
    actions: (call) => {
      const database = call.value("--database") ?? call.operands[0];
      const scripts = [...call.values(option), ...textsOf(call, call.values("--file"))];
      return sqlActions(call, scripts, database, canRollBack);
    },
  };
}

export function sqlActions(
  call: Invocation,
  scripts: ShellWord[],
  database: ShellWord | undefined,
  canRollBack = true,
): ProgramAction[] {
  // As in `psql -c "SELECT 'DROP TABLE ' || name …" | psql`.
  const sources = scripts.length > 0 || call.stdin.text ? [] : call.stdin.from;
  const query = sources.flatMap(({ args }) => args).find(({ text }) => /^\s*select /i.test(text));
  const lossIn = (sql: string) =>
    query ? lossInOutputOf(query.text) : lossInSql(sql, canRollBack);
  return statementActions(call, scripts, lossIn, database);
}

function statementActions(
  call: Invocation,
  given: ShellWord[],
  lossIn: (script: string) => Loss | undefined,
  database: ShellWord | undefined,
): ProgramAction[] {
  const scripts = given.length === 0 ? inputOf(call) : given;
  const loss = lossIn(scripts.map(({ text }) => text).join(";\n"));
  if (loss) {
    // A schema lies in the database to which the client connects, and either name may mark a test.
    const scope = loss.database && database ? [database] : [];
    const target = loss.database ?? database;
    return destruction(call, { what: "database", loses: loss.loses, target, scope });
  }
  const words = scripts.filter((word) => hasUnknownPiece(word) && leadingText(word).trim() === "");
  if (words.length === 0) return [];
  const actions = destruction(call, { what: "database", target: database });
  return actions.map((action) => ({ ...action, doubt: { words, mayBe: "statement" } }));
}

function inputOf(call: Invocation): ShellWord[] {
  const { text } = call.stdin;
  const file = fileOnStdin(call.stdin);
  return text ? [text] : textsOf(call, file ? [file] : []);
}

/** What those of these files hold that the line itself has written. */
function textsOf(call: Invocation, files: ShellWord[]): ShellWord[] {
  return files.flatMap((file) => call.textOf?.(file) ?? []);
}

/** SQLite and DuckDB take a file, and then statements. With no file, the database is in memory. */
function fileDatabaseActions(call: Invocation): ProgramAction[] {
  const [file, ...statements] = call.operands;
  if (!file || file.text === ":memory:" || call.has("-readonly")) return [];
  const main = statements.length > 0 ? statements : inputOf(call);
  const actions = sqlActions(call, [...call.values("-cmd"), ...main], file);
  return actions.map((action) => ({ ...action, files: [file] }));
}

/** A program that restores a dump, and with `option` first drops what is there. */
function restoresWith(options: string, option: string, unless: string[]): CommandRecord {
  return {
    options,
    actions: (call) => {
      if (!call.has(option)) return [];
      const loses = "all that has changed since the dump";
      return destruction(
        call,
        { what: "database", loses, target: call.value("--database") },
        { unless },
      );
    },
  };
}
