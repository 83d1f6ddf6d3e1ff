// The rule for code that comes from the network and is run unread.
import type { AnalysedCommand, Analysis, ExecutedCode } from "@codex-kit/hooks/files";
import { runs } from "@codex-kit/hooks/shell";
import { allCommands, programOf } from "../commands.js";
import type { RuleResult } from "../rule.js";

const DOWNLOADER = /^(curl|wget2?|fetch|https?|xhs?|curlie|aria2c|lwp-request|nc|ncat)$/;
const DOWNLOAD_CMDLETS = ["Invoke-WebRequest", "Invoke-RestMethod"];
const INTERPRETER =
  /^((ba|z|da|k|fi)?sh|source|\.|python[\d.]*|node|bun|deno|ruby|perl|php|pwsh|powershell)$/;

export function runsDownload(call: Analysis): RuleResult {
  const isRun =
    call.code.some(isDownloaded) || allCommands(call).some(runsAddress) || runsSaved(call);
  if (!isRun) return undefined;
  return "This runs code straight from the network, before anyone has read it. Save it to a file and read it, then run it in a separate command.";
}

function isDownloader(command: AnalysedCommand | undefined): boolean {
  if (!command) return false;
  if (DOWNLOADER.test(programOf(command))) return true;
  if (programOf(command) === "gh") return command.args[0]?.text === "api";
  if (command.shell !== "powershell") return false;
  return DOWNLOAD_CMDLETS.some((name) => runs(command, name) === "yes");
}

function onlyChecksSyntax({ name, args }: AnalysedCommand): boolean {
  const option = name.endsWith("sh") ? "-n" : "--check";
  return args[0]?.text === option;
}

function isDownloaded({ command, from, text }: ExecutedCode): boolean {
  if (command && onlyChecksSyntax(command)) return false;
  // A script that the line writes out, with a downloaded value inside it, is the model's own code.
  const isWrittenOut = /\w/.test(text?.prefix ?? "");
  return !isWrittenOut && from.some(isDownloader);
}

/** Deno runs a script from its address. */
function runsAddress(command: AnalysedCommand): boolean {
  if (programOf(command) !== "deno") return false;
  const script = command.args.find(({ text }) => text !== "run" && !text.startsWith("-"));
  return /^https?:\/\//.test(script?.text ?? "");
}

/** Whether the same line saves a download and runs it, which leaves no time to read it either. */
function runsSaved(call: Analysis): boolean {
  const saved = call.effects.filter(
    ({ kind, command }) => kind === "write" && isDownloader(command),
  );
  if (saved.length === 0) return false;
  const names = new Set<string | undefined>(saved.map(({ word }) => withoutDot(word)));
  const first = call.commands.findIndex(isDownloader);
  return call.commands.slice(first + 1).some((command) => names.has(scriptOf(command)));
}

/** The file that a command runs as a script. */
function scriptOf(command: AnalysedCommand): string | undefined {
  if (!INTERPRETER.test(programOf(command))) {
    // A downloaded binary is a tool that is being installed, and nobody could read it anyway.
    const isScript = /\.(sh|bash|py|ps1)$/.test(command.program);
    return isScript ? withoutDot(command.program) : undefined;
  }
  const script = command.args.find(({ text }) => !text.startsWith("-"));
  return script && !onlyChecksSyntax(command) ? withoutDot(script.text) : undefined;
}

function withoutDot(path: string): string {
  return path.replace(/^\.[\\/]/, "");
}
