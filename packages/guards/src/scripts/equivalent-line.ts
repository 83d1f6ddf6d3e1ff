// The analysis reads neither Python nor JavaScript, nor a script in a file. But a line often spells
// a script out, and what that plainly does can be put to the rules as a shell line that does the same.
import type { AnalysedCommand, Analysis, WrittenText } from "@codex-kit/hooks/files";
import { onlyChecksSyntax, programOf } from "../commands.js";
import { destinationOf, lastingChanges } from "../folder-changes.js";
import { nameOf } from "../paths.js";
import { remembered } from "../remembered.js";
import { shellQuoted } from "./arguments.js";
import { commandsOfScript } from "./calls.js";

const INTERPRETER = /^(python|node|bun|deno|tsx|ruby|perl|php|lua)/i;
const SHELL = /^((ba|z|da|k)?sh|source|\.)$/;
const AWK = /^[gmn]?awk$/;

/** Past this many, the rest of a script's commands are not looked at. */
const MAX_COMMANDS = 50;

/** Past this many scripts that plainly do something, the rest are not looked at. */
const MAX_SCRIPTS = 50;

const HEADING = "# What the scripts of this call do:";

interface Script {
  text: string;
  /** The command that runs it. */
  command: AnalysedCommand;
}

/** A Bash line that does what the call's scripts plainly do, if they plainly do anything. */
export function lineOfScripts(call: Analysis): string | undefined {
  const saved = call.texts.flatMap((text) => asSavedScripts(call, text));
  const scripts = [...inlineScripts(call), ...saved];
  const lines: string[] = [];
  for (const script of scripts) {
    if (lines.length === MAX_SCRIPTS) break;
    const commands = commandsOf(script).slice(0, MAX_COMMANDS);
    if (commands.length === 0) continue;
    const steps = [...changesOfFolder(call, script.command), `{ ${commands.join("; ")}; }`];
    lines.push(`( ${steps.join(" && ")} )`);
  }
  return lines.length === 0 ? undefined : [HEADING, ...lines].join("\n");
}

/** Whether `lineOfScripts` made this line, so that the model never wrote it. */
export function isLineOfScripts(line: string): boolean {
  return line.startsWith(HEADING);
}

function inlineScripts({ code, commands }: Analysis): Script[] {
  const scripts: Script[] = [];
  for (const { command, text } of code) {
    if (command && text && INTERPRETER.test(command.name)) {
      scripts.push({ text: text.text, command });
    }
  }
  for (const command of commands.filter(({ name }) => AWK.test(name))) {
    const program = command.args.find(({ text }) => text.includes("system("));
    if (program) scripts.push({ text: program.text, command });
  }
  return scripts;
}

/** The text that the line writes into a file, once for each way in which it runs that file. */
function asSavedScripts(call: Analysis, { text, path }: WrittenText): Script[] {
  if (path === undefined) return [];
  const name = fileNameOf(path);
  const { byOwnPath, byInterpreter } = runnersOfFiles(call);
  // A file that is run by its own path goes to a shell, unless its first line names another program.
  const isForShell = !text.startsWith("#!") || /^#!.*sh\b/.test(text);
  const runners = [byInterpreter.get(name), isForShell ? byOwnPath.get(name) : undefined];
  return runners.flatMap((command) => (command ? [{ text, command }] : []));
}

/** For the name of each file that the line runs, the first command that runs it. */
const runnersOfFiles = /*@__PURE__*/ remembered(({ commands }: Analysis) => {
  const byOwnPath = new Map<string, AnalysedCommand>();
  const byInterpreter = new Map<string, AnalysedCommand>();
  // The order is reversed so that an earlier command replaces a later one.
  for (const command of commands.toReversed()) {
    const { name, program, args } = command;
    if (program.includes("/")) byOwnPath.set(name, command);
    const runsScripts = SHELL.test(name) || INTERPRETER.test(name);
    if (runsScripts && args[0] && !onlyChecksSyntax(command)) {
      byInterpreter.set(fileNameOf(args[0].text), command);
    }
  }
  return { byOwnPath, byInterpreter };
});

/** The last name of a path, with either kind of separator. */
function fileNameOf(path: string): string {
  return nameOf(path.replaceAll("\\", "/"));
}

function commandsOf({ text, command }: Script): string[] {
  const program = programOf(command);
  const isShellScript = !INTERPRETER.test(program) && !AWK.test(program);
  return isShellScript ? [`bash -c ${shellQuoted(text)}`] : commandsOfScript(text, program);
}

/** The `cd` commands that lead to this command's folder. One that comes at run time stays unknown. */
function changesOfFolder({ commands }: Analysis, command: AnalysedCommand): string[] {
  // A suspected command is not among `commands`, but the wrapper that it stands in is.
  const index = commands.findLastIndex((one) => one === command || command.wrappers.includes(one));
  return lastingChanges(commands.slice(0, index)).map((change) => {
    const folder = destinationOf(change);
    return folder?.known ? `cd ${shellQuoted(folder.text)}` : 'cd "$FOLDER"';
  });
}
