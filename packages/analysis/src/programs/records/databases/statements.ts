// Finds the statements that empty or drop a whole table, collection or database.

/** What one statement destroys. */
export interface Loss {
  loses: string;
  /** The database, if the statement names one. */
  database?: string;
}

// One that is never closed matches too, so that no text is scanned twice.
const STRING_OR_COMMENT = /'(?:[^'\\]|\\[\s\S])*'?|"[^"\n]*"?|--.*|# .*|\/\*[\s\S]*?(?:\*\/|$)/g;

/** A script that has one of these runs the statements which it builds from strings. */
const RUNS_STRINGS = /\\gexec\b|\bexec(ute)?(\s+(immediate|format))?[\s(]*'/i;
const BUILT_LOSS = /'\s*(drop (table|schema|database)|truncate) /i;

/** What starts a routine. The statements of its body only run when it is called. */
const CREATES_ROUTINE =
  /^create (?:\S+ ){0,3}?(function|procedure|trigger) .*?(\$\w*\$|\bbegin\b)/i;

/** What may stand before a statement and still lets it run. */
const PREAMBLE =
  /^(go |(do \$\w*\$ )?begin (?=drop|truncate|delete)|explain analy[sz]e |(with|if) .{1,500}? (?=delete |drop |truncate ))+/i;

const DROPS_DATABASE = /^drop (database|schema|keyspace) (?:if exists )?([^\s,]+)/i;
const DROPS_TABLE = /^drop table (?:if exists )?([^\s,]+)(,)?/i;
const DROPS_COLUMN =
  /^alter table (?:if exists |only )*(\S+) drop (?!(?:constraint|index|key|primary|foreign|check|default)\b)(?:column )?(?:if exists )?(\S+)/i;
const TRUNCATES = /^truncate (?:table )?(?:only )?([^\s,]+)(,)?/i;
// MySQL may name the table before `FROM` too, and SQL Server needs no `FROM`.
const DELETES = /^delete (?:(?:\S+ ){0,4}?from )?(?:only )?(\S+)/i;
const CREATES_TABLE = /^create (?:temp |temporary |unlogged )?table (?!if not )(\S+)/i;
/** A dynamic value after the table's name may be a condition. */
const PICKS_ROWS = / (where (?!(true|1|1 ?= ?1)$)|limit |top |join )|from \S+ [${]/i;
const TEMPORARY_TABLE = /^(pg_temp\.|temp\.|#)/i;

/** @param canRollBack Whether `ROLLBACK` also takes back a `DROP`, as it does not in MySQL. */
export function lossInSql(sql: string, canRollBack: boolean): Loss | undefined {
  const built = RUNS_STRINGS.test(sql) ? lossInOutputOf(sql) : undefined;
  if (built) return built;
  const created = new Set<string>();
  let uncommitted: Loss | undefined;
  let isInTransaction = false;
  for (const statement of withoutRoutines(statementsOf(sql))) {
    if (/^(begin|start transaction)\b/i.test(statement)) isInTransaction = true;
    if (/^rollback( work| transaction)?$/i.test(statement)) uncommitted = undefined;
    if (/^(commit|end)\b/i.test(statement) && uncommitted) return uncommitted;
    if (/^(commit|end|rollback)\b/i.test(statement)) isInTransaction = false;

    const table = CREATES_TABLE.exec(statement)?.[1];
    if (table) created.add(table);
    const loss = lossInStatement(statement, created);
    const canBeTakenBack = isInTransaction && (canRollBack || DELETES.test(statement));
    if (loss && !canBeTakenBack) return loss;
    uncommitted ??= loss;
  }
  return uncommitted;
}

/** What would be lost if the rows that a query prints were run, as those of `SELECT 'DROP TABLE ' || name`. */
export function lossInOutputOf(query: string): Loss | undefined {
  return BUILT_LOSS.test(query) ? { loses: "every table that the query lists" } : undefined;
}

/** The statements of a script, each on one line and without strings, comments, quotes or brackets. */
function statementsOf(sql: string): string[] {
  const code = sql.replace(STRING_OR_COMMENT, withoutContent);
  // The client's own commands, such as `\c app` and `.mode csv`, end with their line.
  const withoutClientCommands = code.replace(/^[ \t]*[\\.].*/gm, ";");
  return withoutClientCommands.split(";").map((statement) => {
    const plain = withoutBrackets(statement)
      .replace(/["`[\]]/g, "")
      .replace(/\s+/g, " ");
    return plain.trim().replace(PREAMBLE, "");
  });
}

function withoutContent(stringOrComment: string): string {
  // Double quotes hold a name, or in MySQL a string.
  if (stringOrComment.startsWith('"')) return stringOrComment.replace(/[;\s()]/g, "_");
  return stringOrComment.startsWith("'") ? "''" : " ";
}

function withoutRoutines(statements: string[]): string[] {
  let endsBody: ((statement: string) => boolean) | undefined;
  return statements.filter((statement) => {
    if (endsBody) {
      if (endsBody(statement)) endsBody = undefined;
      return false;
    }
    const opening = CREATES_ROUTINE.exec(statement)?.[2];
    if (opening === undefined) return true;
    if (!opening.startsWith("$"))
      endsBody = (later) => /^end\b(?! (if|loop|while|case))/i.test(later);
    else if (statement.split(opening).length === 2) endsBody = (later) => later.includes(opening);
    return false;
  });
}

/** The `WHERE` of a subquery picks no rows of the statement around it. */
function withoutBrackets(statement: string): string {
  let depth = 0;
  let outside = "";
  for (const part of statement.split(/([()])/)) {
    if (part === "(") depth++;
    else if (depth === 0) outside += part;
    else if (part === ")" && --depth === 0) outside += " () ";
  }
  return outside;
}

/** @param created The tables that the same script has made, which hold nobody's data. */
function lossInStatement(statement: string, created: Set<string>): Loss | undefined {
  const [, kind = "", database] = DROPS_DATABASE.exec(statement) ?? [];
  if (database) return { loses: `every table of the ${kind.toLowerCase()}`, database };
  if (/^drop owned /i.test(statement)) return { loses: "every table of that role" };

  const [, altered = "", column] = DROPS_COLUMN.exec(statement) ?? [];
  if (column && !created.has(altered)) return { loses: `the column ${column} of ${altered}` };

  const deletion = PICKS_ROWS.test(statement) ? null : DELETES.exec(statement);
  const [, table, hasMore] =
    DROPS_TABLE.exec(statement) ?? TRUNCATES.exec(statement) ?? deletion ?? [];
  if (!table) return undefined;
  if (!hasMore && (created.has(table) || TEMPORARY_TABLE.test(table))) return undefined;
  return { loses: `every row of the table ${table}${hasMore ? " and of others" : ""}` };
}

export function lossInMongoScript(script: string): Loss | undefined {
  const database = /(?:getSiblingDB\(\s*["']|^use )([\w-]+)/m.exec(script)?.[1];
  if (/\bdropDatabase\s*[(:]/.test(script)) return { loses: "every collection", database };
  const empties = /\.drop\(\s*\)|\.(deleteMany|remove)\(\s*(\{\s*\}\s*)?\)/.test(script);
  return empties ? { loses: "every document of a collection", database } : undefined;
}

export function lossInRedisCommands(commands: string): Loss | undefined {
  return /^[ \t]*flush(all|db)\b/im.test(commands) ? { loses: "every key" } : undefined;
}
