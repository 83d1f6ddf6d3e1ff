// The entry in hooks.json of a hook that the server answers.

import { basename } from "node:path";
import {
  bundleDigest,
  codexTimeout,
  RESIDENT_HOOK_KEY,
  type ResidentHook,
} from "@codex-kit/hooks/internal";
import { HOOK_EVENTS, type HookEventName } from "@codex-kit/protocol";
import type { JsonObject } from "@codex-kit/protocol/internal";
import { sampleHookInput } from "@codex-kit/protocol/internal";
import type { CompiledHook } from "../compile/compiled-hook.js";
import { deniesIfBroken, type HandlerSettings, handlerSettings } from "../install/handler.js";

export interface ResidentHandler extends HandlerSettings {
  type: "mcp_tool";
  server: string;
  /** The name of the bundle. */
  tool: string;
  input: JsonObject;
}

/** Where a resident hook's code is found, and which code may load. */
export interface ResidentBundle {
  server: string;
  name: string;
  /** The bundle's text, unless it has a stable name and so may change without review. */
  reviewedText: string | undefined;
  /** The path in the repository after which its copy is named, if it is pinned. */
  pinned: string | undefined;
}

/**
 * A hook in the background keeps no one waiting, so it has nothing to gain from the server. One that
 * reads variables by computed names would find them unset there, and could decide otherwise. A guard's
 * lesser entries must tell a subagent from the user, and only a command's input does.
 */
export function canBeResident({ event, settings, readsAnyVariable, part }: CompiledHook): boolean {
  if (part !== undefined) return false;
  return !HOOK_EVENTS[event].takesOnlyCommands && !settings.async && !readsAnyVariable;
}

/** Codex fails a hook whose entry names an absent field, so only these can be passed. */
export function fieldsAlwaysPresent(event: HookEventName): string[] {
  return Object.keys(sampleHookInput(event)).sort();
}

export function residentHandlerFor(hook: CompiledHook, bundle: ResidentBundle): ResidentHandler {
  const { source, event, settings } = hook;
  const { server, name, reviewedText, pinned } = bundle;
  const description: ResidentHook = {
    source: encodeURIComponent(basename(source)),
    event,
    unexpectedError: deniesIfBroken(hook) ? "block" : settings.unexpectedError,
    timeout: codexTimeout(event, settings),
    sha256: reviewedText && bundleDigest(reviewedText),
    pinned: pinned && encodeURI(pinned),
  };
  const input: JsonObject = { [RESIDENT_HOOK_KEY]: description };
  for (const field of fieldsAlwaysPresent(event)) input[field] = `\${${field}}`;
  return { type: "mcp_tool", server, tool: name, input, ...handlerSettings(hook) };
}
