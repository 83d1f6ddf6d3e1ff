import type { GuardDescription } from "@codex-kit/hooks/internal";
import { exceptedPathsOf } from "../exceptions.js";
import type { Rule } from "../rule.js";
import { GUARDED_TOOLS, type GuardMode } from "./config.js";
import { MASKING_RULE } from "./masking.js";
import type { OutputSettings } from "./output.js";

/** Tells the compiler how to build the two lesser entries, so that they need not load the rules. */
export function describeGuard(rules: readonly Rule[], mode: GuardMode): GuardDescription {
  const ids = rules.map(({ id }) => id);
  const masks = ids.includes(MASKING_RULE);
  const readable = rules.filter(({ id }) => id === "secrets.read").flatMap(exceptedPathsOf);
  const settings = { matcher: GUARDED_TOOLS, mode, masks, readable } satisfies OutputSettings;
  return {
    mode,
    rules: ids,
    variables: rules.flatMap(({ variables }) => variables ?? []),
    entries: [
      { name: "output", event: "PostToolUse", builder: "outputHook", settings },
      { name: "reply", event: "UserPromptSubmit", builder: "replyHook", settings: {} },
    ],
  };
}
