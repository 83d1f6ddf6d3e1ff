// A guard's UserPromptSubmit entry. It runs before every prompt, so it must not load the analysis.
import { type Hook, userPromptSubmitHook } from "@codex-kit/hooks";
import { GUARD_TIMEOUT } from "@codex-kit/hooks/internal";
import { ENTRY_TITLES } from "./config.js";

/** Makes the hook that takes the user's reply. Whatever goes wrong in it, the prompt goes through. */
export function replyHook(): Hook<"UserPromptSubmit"> {
  const config = { statusMessage: ENTRY_TITLES.reply, timeout: GUARD_TIMEOUT };
  return userPromptSubmitHook({ ...config, unexpectedError: "continue" }, () => undefined);
}
