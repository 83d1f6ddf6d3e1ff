// Finds the calls of a script that plainly run a command or use a file.
import { type Argument, leadingArguments } from "./arguments.js";
import { type Outline, outlineOf } from "./outline.js";
import { withValuesFilledIn } from "./variables.js";

/** A name and its opening bracket. Perl and Ruby may leave the bracket out. */
const CALL = /(?<!\w)(?:(\w{1,20})\.)?(\w{1,20})(?:\(| (?=["A-Z]))/g;

/** How much of the code after a call's name is looked at. */
const MAX_ARGUMENTS_LENGTH = 300;

const RUNS_COMMAND =
  /^(system|[pP]open|exec(File)?Sync|execFile|spawn(Sync)?|shell_exec|passthru|getoutput)$/;
const REMOVES_TREE = /^(rmtree|rm(dir)?(Sync)?|removeSync|rm_rf|rm_r|remove_tree)$/;

interface Call {
  /** What stands before the dot, if that is a name. */
  owner: string;
  name: string;
  args: Argument[];
  /** The code that follows the plain arguments. */
  rest: string;
}

/** The Bash commands that do what the calls of this script do. */
export function commandsOfScript(script: string, interpreter: string): string[] {
  const written = outlineOf(script, interpreter);
  const outline = { ...written, code: withValuesFilledIn(written.code) };
  // In Python, `exec` runs Python. In JavaScript, patterns and databases have one too.
  const execRunsCommand = /^(ruby|perl|php)/i.test(interpreter) || script.includes("child_process");
  const commands: string[] = [];
  for (const match of outline.code.matchAll(CALL)) {
    const [start, owner = "", name = ""] = match;
    // From here on, it is not known where the script's paths lead.
    if (name === "chdir") break;
    const from = match.index + start.length;
    const code = outline.code.slice(from, from + MAX_ARGUMENTS_LENGTH);
    const { found: args, rest } = leadingArguments(code, outline);
    const call = { owner, name, args, rest };
    const command = runsCommand(call, execRunsCommand) ? commandOf(call) : useOfFile(call, outline);
    if (command) commands.push(command);
  }
  return commands;
}

function runsCommand({ owner, name }: Call, execRunsCommand: boolean): boolean {
  if (name === "exec") return execRunsCommand;
  return RUNS_COMMAND.test(name) || owner === "subprocess" || `${owner}.${name}` === "os.execute";
}

function commandOf({ args, rest }: Call): string | undefined {
  const [first] = args;
  // A command that is given a folder of its own usually works on a throwaway copy.
  if (!first || /^[^)]*\bcwd\b/.test(rest)) return undefined;
  const isShellLine = args.length === 1 && !first.isList;
  const words = args.flatMap(({ words }) => words).join(" ");
  return isShellLine ? `sh -c ${words}` : words;
}

function useOfFile({ owner, name, args, rest }: Call, outline: Outline): string | undefined {
  const [file, second] = args.map(({ words }) => words.join(" "));
  if (file === undefined) return undefined;
  const reading = `cat -- ${file}`;
  const writing = `: > ${file}`;
  const removing = `rm -- ${file}`;

  if (REMOVES_TREE.test(name)) return `rm -r -- ${file}`;
  if (/^unlink(Sync)?$/.test(name) || `${owner}.${name}` === "os.remove") return removing;
  if (/^((write|append)File(Sync)?|file_put_contents)$/.test(name)) return writing;
  if (/^(read(Text)?File(Sync)?|readfile|file_get_contents)$/.test(name)) return reading;
  if (/^read_(csv|json|excel|parquet)$/.test(name)) return reading;
  if (owner === "File" && name.startsWith("read")) return reading;
  if (second && /^(copy(2|file|File|FileSync)?)$/.test(name)) return `cp -- ${file} ${second}`;
  if (name === "open") {
    const namedMode = /^mode="(\d+)"/.exec(rest);
    const mode = namedMode ? outline.strings[Number(namedMode[1])] : second;
    return /^'?[wax]/.test(mode ?? "") ? writing : reading;
  }
  if (name !== "Path") return undefined;
  if (rest.startsWith(").read_")) return reading;
  if (rest.startsWith(").unlink(")) return removing;
  return rest.startsWith(").write_") ? writing : undefined;
}
