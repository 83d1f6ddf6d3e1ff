// A guard's PostToolUse entry. It runs after every call, so it must not load the analysis.
import { type Hook, postToolUseHook } from "@codex-kit/hooks";
import { callOf, wasSkipped } from "@codex-kit/hooks/internal";
import { ENTRY_TITLES, type GuardMode, toolEntryConfig } from "./config.js";
import { maskedOutput } from "./masking.js";
import { skippedOutput } from "./skipped.js";

export interface OutputSettings {
  matcher: string;
  mode: GuardMode;
  /** Whether the guard has the rule `secrets.in-output`. */
  masks: boolean;
  /** Globs for the secret files that the model may read. Their values are not masked. */
  readable?: readonly string[];
}

/** Makes the hook that checks a call once it has run. */
export function outputHook({
  matcher,
  mode,
  masks,
  readable = [],
}: OutputSettings): Hook<"PostToolUse"> {
  return postToolUseHook(toolEntryConfig(ENTRY_TITLES.output, matcher, mode), (input, context) => {
    const call = callOf(context);
    if (call?.kind === "live" && wasSkipped(call, input)) return skippedOutput(call.name, mode);
    return masks ? maskedOutput(input, mode, readable) : undefined;
  });
}
