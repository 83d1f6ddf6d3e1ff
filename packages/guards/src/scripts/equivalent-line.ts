// The analysis reads neither Python nor JavaScript, nor a script in a file. But a line often spells
// a script out, and what that plainly does can be put to the rules as a shell line that does the same.
import type { AnalysedCommand, Analysis, WrittenText } from "@codex-kit/hooks/files";
import { onlyChecksSyntax, programOf } from "../commands.js";
import { nameOf } from "../paths.js";
import { shellQuoted } from "./arguments.js";
import { commandsOfScript } from "./calls.js";

const INTERPRETER = /^(python|node|bun|deno|tsx|ruby|perl|php|lua)/i;
const SHELL = /^((ba|z|da|k)?sh|source|\.)$/;
const AWK = /^[gmn]?awk$/;

/** Past this many, the rest of the scripts' commands are not looked at. */
const MAX_COMMANDS = 50;

interface Script {
  text: string;
  /** The command that runs it. */
  command: AnalysedCommand;
}

/** A Bash line that does what the call's scripts plainly do, if they plainly do anything. */
export function lineOfScripts(call: Analysis): string | undefined {
  const scripts = [...inlineScripts(call), ...call.texts.flatMap((text) => runsOf(call, text))];
  const lines: string[] = [];
  for (const script of scripts) {
    const commands = commandsOf(script).slice(0, MAX_COMMANDS);
    if (commands.length === 0) continue;
    const steps = [...changesOfFolder(call, script.command), `{ ${commands.join("; ")}; }`];
    lines.push(`( ${steps.join(" && ")} )`);
  }
  return lines.length === 0 ? undefined : lines.slice(0, MAX_COMMANDS).join("\n");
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

/** The first use of a file that the line writes as a script, if there is one. */
function runsOf({ commands }: Analysis, { text, path }: WrittenText): Script[] {
  if (path === undefined) return [];
  const name = nameOf(path);
  const command = commands.find((one) => {
    if (one.program.includes("/") && one.name === name) return /^(#!.*sh\b|(?!#!))/.test(text);
    const runsScripts = SHELL.test(one.name) || INTERPRETER.test(one.name);
    return runsScripts && !onlyChecksSyntax(one) && nameOf(one.args[0]?.text ?? "") === name;
  });
  return command ? [{ text, command }] : [];
}

function commandsOf({ text, command }: Script): string[] {
  const program = programOf(command);
  const isShellScript = !INTERPRETER.test(program) && !AWK.test(program);
  return isShellScript ? [`bash -c ${shellQuoted(text)}`] : commandsOfScript(text, program);
}

/** The `cd` commands before this one. One whose folder comes at run time stays unknown. */
function changesOfFolder({ commands }: Analysis, command: AnalysedCommand): string[] {
  const changes = commands.slice(0, commands.indexOf(command)).filter(({ name }) => name === "cd");
  return changes.map(({ args: [to] }) => `cd ${to?.known ? shellQuoted(to.text) : '"$FOLDER"'}`);
}
