import { basename, join } from "node:path";
import { HOOK_EVENTS } from "@codex-kit/protocol";
import type { CompiledHook } from "../compile/compiled-hook.js";
import { bundleStem } from "../compile/sources.js";
import { isFile, portablePath, withSlashes } from "../files.js";
import { escapeForPosix, escapeForPowerShell } from "../shell-quoting.js";
import {
  failingClosed,
  failingClosedInPlugin,
  type PinnedScript,
  pinnedCommand,
  pinnedPowerShellCommand,
} from "./entry-command.js";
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

type Location = Pick<Target, "anchor" | "bundleFolder" | "hooksPath"> &
  Partial<Pick<Target, "mode">>;

/**
 * The entry that runs a bundle. Every key is present, so that spreading it over an older entry
 * clears what no longer applies.
 */
export function handlerFor(
  hook: CompiledHook,
  bundle: string,
  location: Location,
  executable: string,
): Handler {
  const program = programText(executable, escapeForPosix);
  const call = powerShellCall(executable);
  const pinned = pinnedScriptOf(hook, location);

  let command = `${program} ${scriptText(bundle, location, escapeForPosix)}`;
  let commandWindows = `${call} ${scriptText(bundle, location, escapeForPowerShell)}`;
  if (pinned) {
    command = pinnedCommand(program, pinned);
    commandWindows = pinnedPowerShellCommand(call, pinned);
  }
  const message = messageIfBroken(hook, location);
  if (message && location.mode === "plugin" && !hook.guard) {
    command = failingClosedInPlugin(command, message);
  } else if (message) {
    command = failingClosed(command, program, message);
  }

  return {
    type: "command",
    command,
    commandWindows: commandWindows === command ? undefined : commandWindows,
    ...handlerSettings(hook),
  };
}

export function handlerSettings(hook: CompiledHook): HandlerSettings {
  const { timeout, statusMessage, additionalContextLimit, async } = hook.settings;
  const { takesContext } = HOOK_EVENTS[hook.event];
  return {
    timeout: timeout && Math.ceil(timeout / 1000),
    statusMessage,
    async: async || undefined,
    additionalContextLimit: takesContext ? additionalContextLimit : undefined,
    onFailure: deniesIfBroken(hook) ? "block" : undefined,
  };
}

/** It is undefined for a hook that is not pinned. */
export function pinnedScriptOf(
  { source, part, event, isPinned }: CompiledHook,
  { anchor, bundleFolder }: Location,
): PinnedScript | undefined {
  if (!isPinned || !anchor) return undefined;
  const pathOf = (stem: string): string =>
    portablePath(anchor.folder, join(bundleFolder, `${stem}.mjs`));
  return { bundle: pathOf(bundleStem(source, part)), first: pathOf(bundleStem(source)), event };
}

/**
 * A guard's entries are the same in each of its modes. Its lesser ones have no `onFailure`, which
 * only some versions of Codex hash, so that they keep their trust through an upgrade.
 */
export function deniesIfBroken({ guard, part, settings }: CompiledHook): boolean {
  return guard ? part === undefined : settings.unexpectedError === "block";
}

/** What the model is told when the hook cannot answer. It is undefined if Codex is to go on. */
function messageIfBroken(hook: CompiledHook, { hooksPath }: Location): string | undefined {
  const cause = `since the hook ${basename(hook.source)} could not run. Run codex-kit doctor, or take it out of ${basename(hooksPath)}.`;
  if (deniesIfBroken(hook)) return `Denied, ${cause}`;
  const checksOutput = hook.guard && HOOK_EVENTS[hook.event].replacesOutput;
  return checksOutput ? `The call ran, but its output is withheld, ${cause}` : undefined;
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

function powerShellCall(executable: string): string {
  const program = programText(executable, escapeForPowerShell);
  // To PowerShell, a quoted first word is a value and not a call.
  return /^["']/.test(program) ? `& ${program}` : program;
}
