import { basename, join } from "node:path";
import { HOOK_EVENTS } from "@codex-kit/protocol";
import { singleQuoted } from "@codex-kit/protocol/internal";
import type { CompiledHook } from "../compile/compile.js";
import { isFile, portablePath, withSlashes } from "../files.js";
import { escapeForPosix, escapeForPowerShell } from "../shell-quoting.js";
import type { Target } from "./target.js";

/** The keys that both types of our entries in hooks.json have. */
export interface HandlerSettings {
  /** Seconds. */
  timeout?: number;
  statusMessage?: string;
  async?: true;
  additionalContextLimit?: number;
  onFailure?: "block";
}

/** The entry of a hook that runs as a command. It has only keys that Codex knows. */
export interface Handler extends HandlerSettings {
  type: "command";
  command: string;
  commandWindows?: string;
}

/** Where git keeps a bundle's exact bytes once the bundle is committed. */
export interface GitBlob {
  /** A folder in the repository. It is `.` where the command itself starts from git's root. */
  repository: string;
  id: string;
}

type Location = Pick<Target, "anchor" | "bundleFolder" | "hooksPath">;

/**
 * Blocks when the command before it fails, since Codex 0.145.0 has no `onFailure`. It drains stdin
 * and prints its message ($0). It prints nothing if the exit code ($1) is 2 and the input was read,
 * because that was a deliberate block with its own reason.
 *
 * Trust covers this text, so a change to it would switch off every installed guard.
 */
export const FAIL_CLOSED = `/bin/sh -c '[ $(command -p wc -c) = 0 ] && [ $1 = 2 ] || printf "%s (exit code %s)" "$0" $1 >&2; exit 2'`;

/**
 * Copies a blob ($0) of a repository ($1) into git's own folder, checks that it has the bytes that
 * the id names, and prints the copy's path. A copy in the work tree would stop git from switching
 * back, and one in the temporary folder could be changed from inside Codex's sandbox.
 */
const COPY_FROM_GIT = [
  "exec </dev/null 2>/dev/null",
  'cd "$1"',
  'copy="$(git rev-parse --path-format=absolute --git-common-dir)/codex-kit-$0.mjs"',
  'git cat-file blob $0 >"$copy.$$"',
  '[ "$(git hash-object --no-filters "$copy.$$")" = $0 ]',
  'mv -f "$copy.$$" "$copy"',
  'printf %s "$copy" || { rm -f "$copy.$$"; exit 1; }',
].join(" && ");

/**
 * The entry that runs a bundle. Every key is present, so that spreading it over an older entry
 * clears what no longer applies.
 *
 * @param blob - Lets a fail-closed guard go on working when git has deleted its bundle.
 */
export function handlerFor(
  hook: CompiledHook,
  bundle: string,
  location: Location,
  executable: string,
  blob?: GitBlob,
): Handler {
  const program = programText(executable, escapeForPosix);
  const script = scriptText(bundle, location, escapeForPosix);
  let command = `${program} ${script}`;
  if (hook.settings.unexpectedError === "block") {
    if (blob) command = restoringCommand(program, script, blob);
    command += failClosedSuffix(hook, location);
  }

  const commandWindows = powerShellCommand(bundle, location, executable);
  return {
    type: "command",
    command,
    commandWindows: commandWindows === command ? undefined : commandWindows,
    ...handlerSettings(hook),
  };
}

export function handlerSettings({ event, settings }: CompiledHook): HandlerSettings {
  const { timeout, statusMessage, unexpectedError, additionalContextLimit } = settings;
  const { takesContext } = HOOK_EVENTS[event];
  return {
    timeout: timeout && Math.ceil(timeout / 1000),
    statusMessage,
    async: settings.async || undefined,
    additionalContextLimit: takesContext ? additionalContextLimit : undefined,
    onFailure: unexpectedError === "block" ? "block" : undefined,
  };
}

/** The executable is shell text, which may carry arguments, unless all of it names a file. */
function programText(executable: string, escapeText: (text: string) => string): string {
  const needsQuotes = /[^\w./:-]/.test(executable) && isFile(executable);
  return needsQuotes ? `"${escapeText(executable)}"` : executable;
}

function scriptText(
  bundle: string,
  { anchor, bundleFolder }: Location,
  escapeText: (text: string) => string,
): string {
  const path = join(bundleFolder, bundle);
  if (!anchor) return `"${escapeText(withSlashes(path))}"`;
  return `"${anchor.text}/${escapeText(portablePath(anchor.folder, path))}"`;
}

/**
 * Looks for the bundle before it starts anything. So the hook runs once and gets all of stdin, and
 * Node's complaint about a missing file does not become part of a deny's reason. An empty file
 * counts as missing, since Node would run it and so allow every call.
 */
function restoringCommand(program: string, script: string, { id, repository }: GitBlob): string {
  const restore = `/bin/sh -c '${COPY_FROM_GIT}' ${id} "${escapeForPosix(repository)}"`;
  return `bundle=${script} && [ -s "$bundle" ] || bundle=$(${restore}) && ${program} "$bundle"`;
}

function failClosedSuffix({ source }: CompiledHook, { hooksPath }: Location): string {
  const message = `Denied, since the hook ${basename(source)} could not run. Run codex-kit doctor, or take it out of ${basename(hooksPath)}.`;
  return ` || ${FAIL_CLOSED} ${singleQuoted(message)} $?`;
}

function powerShellCommand(bundle: string, location: Location, executable: string): string {
  const program = programText(executable, escapeForPowerShell);
  const command = `${program} ${scriptText(bundle, location, escapeForPowerShell)}`;
  // To PowerShell, a quoted first word is a value and not a call.
  return /^["']/.test(command) ? `& ${command}` : command;
}
