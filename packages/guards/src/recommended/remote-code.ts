// The rule for code that comes from the network and is run unread.
import type { AnalysedCommand, Analysis, ExecutedCode } from "@codex-kit/hooks/files";
import { runs, type ShellWord } from "@codex-kit/hooks/shell";
import { allCommands, lineOf, onlyChecksSyntax, programOf } from "../commands.js";
import { effectsOf } from "../effects.js";
import { remembered } from "../remembered.js";
import type { RuleResult } from "../rule.js";

const DOWNLOADER = /^(curl|wget2?|fetch|https?|xhs?|curlie|aria2c|lwp-request|lynx|nc|ncat|socat)$/;
const DOWNLOAD_CMDLETS = ["Invoke-WebRequest", "Invoke-RestMethod", "Start-BitsTransfer"];
const INTERPRETER =
  /^((ba|z|da|k|fi)?sh|source|\.|py|python[\d.]*|node|bun|deno|ruby|perl|php|pwsh|powershell)$/;

export function runsDownload(call: Analysis): RuleResult {
  const isRun =
    call.code.some((code) => isDownloaded(call, code)) ||
    allCommands(call).some(runsAddress) ||
    runsSaved(call) ||
    feedsOwnShell(call);
  if (!isRun) return undefined;
  return "This runs code straight from the network, before anyone has read it. Save it to a file and read it, then run it in a separate command.";
}

function isDownloader(command: AnalysedCommand | undefined): boolean {
  if (!command) return false;
  if (/^(urlopen|get)$/.test(command.name) && command.wrappers.length > 0) return true;
  if (DOWNLOADER.test(programOf(command))) return true;
  if (programOf(command) === "gh") return /^gh (api|gist view) /.test(lineOf(command));
  if (/^(aws s3 cp s3:|gsutil cat )/.test(lineOf(command))) return true;
  if (command.shell !== "powershell") return false;
  return DOWNLOAD_CMDLETS.some((name) => runs(command, name) === "yes");
}

/** Whether one of these downloads, or is an unknown wrapper of a downloader, as in `rtk curl`. */
function hasDownloader(call: Analysis, commands: AnalysedCommand[]): boolean {
  return commands.some((one) => isDownloader(one) || wrappersOfDownloaders(call).has(one));
}

const wrappersOfDownloaders = /*@__PURE__*/ remembered(({ suspected }: Analysis) => {
  return new Set(suspected.filter(isDownloader).flatMap(({ wrappers }) => wrappers));
});

function isDownloaded(call: Analysis, { command, from, text }: ExecutedCode): boolean {
  if (command && onlyChecksSyntax(command)) return false;
  // A script that the line writes out, with a downloaded value inside it, is the model's own code.
  const isWrittenOut = /\w/.test(text?.prefix ?? "");
  return !isWrittenOut && hasDownloader(call, from);
}

/** As in `curl … | $SHELL`, whose last command the analysis cannot name. */
function feedsOwnShell({ opaque, commands }: Analysis): boolean {
  const startsShell = opaque.some(({ text }) => /^\$\{?(SHELL|BASH)\}?( -s?( .*)?)?$/.test(text));
  return startsShell && commands.some(isDownloader);
}

/** Deno and uv run a script from its address. */
function runsAddress(command: AnalysedCommand): boolean {
  if (!/^(deno|uv)$/.test(programOf(command))) return false;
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
  const readsSavedFile = (command: AnalysedCommand): boolean =>
    effectsOf(call, command).some(
      ({ kind, word }) => kind === "read" && names.has(withoutDot(word)),
    );
  // As in `sh < file` and `cat file | sh`.
  const isFedIn = ({ command, text, from }: ExecutedCode): boolean =>
    !text && !!command && !onlyChecksSyntax(command) && [command, ...from].some(readsSavedFile);
  const later = call.commands.slice(first + 1);
  return later.some((command) => names.has(scriptOf(command))) || call.code.some(isFedIn);
}

/** The file that a command runs as a script. */
function scriptOf(command: AnalysedCommand): string | undefined {
  if (!INTERPRETER.test(programOf(command))) {
    // A downloaded binary is a tool that is being installed, and nobody could read it anyway.
    const isScript = /\.(sh|bash|py|ps1|bat|cmd)$/i.test(command.program);
    return isScript ? withoutDot(command.program) : undefined;
  }
  const script = scriptArgumentOf(command);
  return script && !onlyChecksSyntax(command) ? withoutDot(script.text) : undefined;
}

function scriptArgumentOf(command: AnalysedCommand): ShellWord | undefined {
  const { args } = command;
  if (!/^(pwsh|powershell)$/.test(programOf(command))) {
    // A lone dash stands for a script on stdin.
    return args.find(({ text }) => text === "-" || !text.startsWith("-"));
  }
  // The values of other parameters may come first, as in `-ExecutionPolicy Bypass`.
  const followsFileParameter = (index: number) => /^-f(ile)?$/i.test(args[index - 1]?.text ?? "");
  return args.find(({ text }, index) => followsFileParameter(index) || /\.ps1$/i.test(text));
}

function withoutDot(path: string): string {
  return path.replace(/^\.[\\/]/, "");
}
