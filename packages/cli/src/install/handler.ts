import { basename, join } from "node:path";
import { HOOK_EVENTS } from "@codex-kit/protocol";
import type { CompiledHook } from "../compile/compile.js";
import { isFile, portablePath, withSlashes } from "../files.js";
import type { Target } from "./target.js";

/** One of our entries in hooks.json. It has only keys that Codex knows. */
export interface Handler {
  type: "command";
  command: string;
  commandWindows?: string;
  /** Seconds. */
  timeout?: number;
  statusMessage?: string;
  async?: true;
  additionalContextLimit?: number;
  onFailure?: "block";
}

/**
 * Blocks when the command before it fails, which is all that Codex 0.145.0 offers. It drains stdin, and adds its
 * message ($0) unless the exit code ($1) is 2 and the input was read: that was a deliberate block, with its own reason.
 */
const FAIL_CLOSED = `/bin/sh -c '[ $(command -p wc -c) = 0 ] && [ $1 = 2 ] || printf "%s (exit code %s)" "$0" $1 >&2; exit 2'`;

const forPosix = (text: string): string => text.replace(/[\\"$`]/g, "\\$&");
const forPowerShell = (text: string): string => text.replace(/["$`\u201c-\u201e]/g, "`$&");

/** Every key is present, so that spreading it over an older entry clears what no longer applies. */
export function handlerFor(
  hook: CompiledHook,
  bundle: string,
  target: Omit<Target, "mode" | "warnings">,
  executable: string,
): Handler {
  const { timeout, statusMessage, unexpectedError, additionalContextLimit } = hook.settings;
  const { anchor, bundleFolder, hooksPath } = target;
  const path = join(bundleFolder, bundle);
  const run = (escaped: (text: string) => string): string => {
    const script = anchor
      ? `${anchor.text}/${escaped(portablePath(anchor.folder, path))}`
      : escaped(withSlashes(path));
    // The executable is shell text, which may carry arguments, unless all of it names a file.
    const needsQuotes = /[^\w./:-]/.test(executable) && isFile(executable);
    return `${needsQuotes ? `"${escaped(executable)}"` : executable} "${script}"`;
  };
  const failsClosed = unexpectedError === "block";
  const wayBack = `Denied, since the hook ${basename(hook.source)} could not run. Run codex-kit doctor, or take it out of ${basename(hooksPath)}.`;
  const command =
    run(forPosix) +
    (failsClosed ? ` || ${FAIL_CLOSED} '${wayBack.replaceAll("'", "'\\''")}' $?` : "");
  // To PowerShell, a quoted first word is a value and not a call.
  const commandWindows = run(forPowerShell).replace(/^["']/, "& $&");
  return {
    type: "command",
    command,
    commandWindows: commandWindows === command ? undefined : commandWindows,
    timeout: timeout && Math.ceil(timeout / 1000),
    statusMessage,
    async: hook.settings.async || undefined,
    additionalContextLimit: HOOK_EVENTS[hook.event].takesContext
      ? additionalContextLimit
      : undefined,
    onFailure: failsClosed ? "block" : undefined,
  };
}

export function withoutFallback(command: string): string {
  return command.split(` || ${FAIL_CLOSED}`)[0] as string;
}

/** The script that a command in our form, or in that of `@goodfoot/codex-hooks`, runs. Its anchor stays as text. */
export function scriptIn(command: string): string | undefined {
  return / "((?:[^"\\]|\\.)*\.mjs)"$/s
    .exec(withoutFallback(command))?.[1]
    ?.replace(/\\([\\"$`])/g, "$1");
}
