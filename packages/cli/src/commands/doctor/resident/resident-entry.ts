import { unescape as unescapeUrl } from "node:querystring";
import { RESIDENT_HOOK_KEY } from "@codex-kit/hooks/internal";
import { isRecord, type JsonObject } from "@codex-kit/protocol/internal";
import { isResidentHandler } from "../../../resident/server-name.js";

/** What the entry of a resident hook says. */
export interface ResidentEntry {
  server: string;
  /** The file name of the bundle, which lies beside the server's file. */
  bundle: string;
  /** The file name of the source. */
  source: string;
  /** The digest of the only code that the server loads. An entry with a stable name has none. */
  sha256: string | undefined;
  /** The path in the repository after which its copy is named, if it is pinned. */
  pinned: string | undefined;
  /** The arguments of a call, with placeholders for the fields of the hook's input. */
  input: JsonObject;
}

/** It is undefined for any handler that does not call one of our servers. */
export function residentEntryOf(handler: JsonObject): ResidentEntry | undefined {
  if (!isResidentHandler(handler)) return undefined;
  const input = isRecord(handler.input) ? handler.input : {};
  const description = input[RESIDENT_HOOK_KEY];
  const { source, sha256, pinned } = isRecord(description) ? description : {};
  return {
    server: handler.server,
    bundle: handler.tool,
    source: typeof source === "string" ? unescapeUrl(source) : handler.tool,
    sha256: typeof sha256 === "string" ? sha256 : undefined,
    pinned: typeof pinned === "string" ? unescapeUrl(pinned) : undefined,
    input,
  };
}
