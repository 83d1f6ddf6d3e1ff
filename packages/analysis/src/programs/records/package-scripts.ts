// What a package manager does when it is given the name of a script in `package.json`.
import type { ProgramAction } from "../../model/action.js";
import type { ShellWord } from "../../model/types.js";
import { known } from "../../model/words.js";
import type { CommandRecord, Invocation } from "../types.js";
import { ALL_TABLES } from "./databases/clients.js";
import { destruction } from "./destroying.js";
import { hasAnywhere } from "./subcommands.js";

const DATABASE_WORDS =
  "db database migrate migration migrations schema prisma supabase postgres pg mysql mongo mongodb";
const RESETTING_WORDS = "reset drop wipe nuke fresh flush truncate purge destroy recreate";
/** Any other word, as in `db:reset-password`, may make the script about something smaller. */
const QUALIFYING_WORDS =
  "dev development local prod production staging docker force hard full all and seed";

/** The actions of running the script that the first of these words names. */
function runningScript(call: Invocation, [name, ...args]: ShellWord[]): ProgramAction[] {
  if (!name?.known) return [];
  const resets = namesReset(name.text)
    ? destruction(call, { what: "database", loses: ALL_TABLES, scope: [name] })
    : [];
  if (hasAnywhere(call, "--workspaces", "--recursive")) return resets;
  return [{ kind: "runs-package-script", name: name.text, args }, ...resets];
}

/** The `actions` of `run`, and of a package manager that takes a script in place of a subcommand. */
export function runsNamedScript(call: Invocation): ProgramAction[] {
  return runningScript(call, call.operands);
}

/** The `actions` of a subcommand that runs the script of its own name, as `npm test` does. */
export function runsScript(name: string): CommandRecord["actions"] {
  return (call) => runningScript(call, [known(name), ...call.operands]);
}

/** Whether a name such as `db:reset` or `resetDb` plainly says that it resets a database. */
function namesReset(name: string): boolean {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z]|(?<!mongo)db$)/g, " ");
  const words = spaced.toLowerCase().split(/[\s:_.-]+/);
  const among = (list: string): string[] => words.filter((word) => list.split(" ").includes(word));
  const isPlain =
    among(`${DATABASE_WORDS} ${RESETTING_WORDS} ${QUALIFYING_WORDS}`).length === words.length;
  return isPlain && among(DATABASE_WORDS).length > 0 && among(RESETTING_WORDS).length > 0;
}
