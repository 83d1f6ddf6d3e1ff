import { isHookEventName, isRecord, paths } from "@codex-kit/protocol/internal";
import { isBundleName } from "../../pinned/description.js";
import type { ProcessSettings } from "../hosted-call.js";
import { RESIDENT_HOOK_KEY, type ResidentHook } from "./contract.js";

/** One call of a resident hook. The server passes it on to a worker as it is. */
export interface HookRequest {
  /** The path of the hook's bundle. */
  bundle: string;
  sha256: string | undefined;
  /** The path in the repository after which a pinned hook's copy is named. */
  pinned: string | undefined;
  settings: ProcessSettings & { timeout: number };
  input: Record<string, unknown>;
  /** When the server got the call, as `Date.now()` gave it. */
  receivedAt: number;
}

/** Reads the parameters of `tools/call`. It throws if they do not come from one of our entries. */
export function readRequest(params: Record<string, unknown>, bundleFolder: string): HookRequest {
  const { name: tool, arguments: given } = params;
  const { [RESIDENT_HOOK_KEY]: hook, ...input } = isRecord(given) ? given : {};
  if (!isBundleName(tool) || !isResidentHook(hook)) {
    throw new TypeError("This server only answers the entries that codex-kit wrote in hooks.json.");
  }
  const { source, event, unexpectedError, timeout, sha256, pinned } = hook;
  return {
    bundle: paths.join(bundleFolder, tool),
    sha256,
    pinned: pinned && decodeURI(pinned),
    settings: { name: decodeURIComponent(source), hookEventName: event, unexpectedError, timeout },
    input,
    receivedAt: Date.now(),
  };
}

function isResidentHook(value: unknown): value is ResidentHook {
  if (!isRecord(value) || !isHookEventName(value.event)) return false;
  return typeof value.source === "string" && typeof value.timeout === "number";
}
