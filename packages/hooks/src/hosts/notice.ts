// Lets a bundle add words for the user to its hook's answer. Only pinned bundles do, so the code
// that makes those words stays out of all others.
import type { HookInput } from "@codex-kit/protocol";
import { attempt, HOOK_EVENTS } from "@codex-kit/protocol/internal";
import type { Decision } from "../decision/decision.js";
import type { AnyHook } from "../define/hook.js";

/** Gives the words that a session has not had yet, if there are any. */
type Notice = (sessionId: string) => string | undefined;

// A registered symbol, since a resident hook's worker has another copy of this package.
const NOTICE = /*@__PURE__*/ Symbol.for("codex-kit.notice");

export function withNotice(hook: AnyHook, notice: Notice): AnyHook {
  // A default export that is no hook is reported by the host.
  return typeof hook === "function" ? Object.assign(hook, { [NOTICE]: notice }) : hook;
}

/** A notice waits for an answer that Codex shows to the user. That of a deny goes to the model. */
export function addNotice(decision: Decision, hook: AnyHook, input: HookInput): Decision {
  const notice = (hook as { [NOTICE]?: Notice })[NOTICE];
  if (!notice || hook.async || HOOK_EVENTS[hook.hookEventName].observesOnly) return decision;
  if (decision.kind !== "none" && decision.kind !== "rewrite") return decision;

  const words = attempt(() => notice(input.session_id));
  if (words === undefined) return decision;
  const messages = decision.systemMessage ? [decision.systemMessage, words] : [words];
  return { ...decision, systemMessage: messages.join("\n") };
}
