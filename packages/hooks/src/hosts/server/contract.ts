// What an `mcp_tool` entry in hooks.json tells the server. Entries are stored, so every later
// release must still understand this form.
import type { HookEventName } from "@codex-kit/protocol";
import type { UnexpectedErrorPolicy } from "../../define/config.js";

/**
 * The oldest Codex that denies a call when the server fails it. Older ones would run the call.
 * @internal
 */
export const OLDEST_RESIDENT_CODEX = "0.177.3";

/**
 * The key of an entry's `input` that holds its {@link ResidentHook}. The other keys are the hook's input.
 * @internal
 */
export const RESIDENT_HOOK_KEY = "codex_kit";

/**
 * All that the server must know to answer for a hook that does not load. The entry's `tool` is the
 * name of the bundle, which lies beside the server.
 * @internal
 */
export interface ResidentHook {
  /** The name of the source file. It is URL-encoded, so that Codex finds no placeholder in it. */
  source: string;
  event: HookEventName;
  unexpectedError?: UnexpectedErrorPolicy;
  /** The milliseconds after which Codex gives up on the call. */
  timeout: number;
  /** The {@link bundleDigest} of the only code that may load. An entry with a stable name has none. */
  sha256?: string;
  /** The path in the repository after which a pinned hook's copy is named. It is URL-encoded too. */
  pinned?: string;
}

/**
 * Git may check a bundle out with CRLF, which JavaScript reads as LF, so both have one digest.
 * @internal
 */
export function bundleDigest(code: string): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  return hash.update(code.replaceAll("\r\n", "\n")).digest("hex");
}
