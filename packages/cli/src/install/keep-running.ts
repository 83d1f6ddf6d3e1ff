// A build that the model starts may write files, but must leave what Codex runs as it is.
import { makeFirstCopy } from "@codex-kit/hooks/internal";
import { toolCallError } from "../confirm.js";
import { readPin } from "../pinned/pin.js";
import type { BuiltHook } from "./built-hook.js";
import { entriesOf, needingReview } from "./hooks-document.js";
import type { Plan } from "./plan.js";
import type { Target } from "./target.js";

/** Throws if the plan would change what runs. Call it before anything is written. */
export function keepWhatRuns(plan: Plan, target: Target): void {
  if (target.scope === "none") return;
  const refusal = toolCallError(`This build of ${target.hooksPath}`);
  // No copy stands between these files and Codex.
  if (target.scope !== "project") throw refusal;

  // An entry that changes or goes loses its trust, and so stops running.
  const losesEntries = needingReview([plan.document], plan.earlierDocument).length > 0;
  const hadResidentHooks = entriesOf(plan.earlierDocument).some(({ command }) => command === "");
  if (losesEntries || (plan.changesServer && hadResidentHooks)) throw refusal;

  const written = new Set(plan.steps.flat().map(({ path }) => path));
  for (const built of plan.built) {
    const isLive = built.wanted.previous !== undefined && written.has(built.bundle.path);
    if (isLive && !keepPinned(built, target)) throw refusal;
  }
}

/** Whether a copy goes on answering. Where none was made yet, the code that runs now becomes it. */
function keepPinned({ pinned }: BuiltHook, { bundleFolder }: Target): boolean {
  const pin = pinned && readPin(pinned.first, bundleFolder);
  if (!pin) return false;
  if (pin.state !== "missing") return true;
  if (pin.waiting) makeFirstCopy(pin.folder, pin.waiting);
  return pin.waiting !== undefined;
}
