import { isStepBack } from "./history.js";
import type { HookCode } from "./hook-code.js";

/** Sentences that name a step back in history, a change of mode, and the rules that come or go. */
export function guardChanges(before: HookCode, after: HookCode): string[] {
  const earlier = before.description.guard;
  const later = after.description.guard;
  const added = without(later?.rules ?? [], earlier?.rules ?? []);
  const removed = without(earlier?.rules ?? [], later?.rules ?? []);

  const changes: string[] = [];
  if (isStepBack(before, after)) changes.push("This is a step back to an older version.");
  if (earlier && later && earlier.mode !== later.mode) {
    changes.push(`The mode changes from ${earlier.mode} to ${later.mode}.`);
  }
  if (added.length > 0) changes.push(`Rules added: ${added.join(", ")}.`);
  if (removed.length > 0) changes.push(`Rules removed: ${removed.join(", ")}.`);
  if (later && added.length + removed.length === 0) changes.push("No rule is added or removed.");
  return changes;
}

/** Several policies can share an id, so each of `taken` takes out only one. */
function without(rules: string[], taken: string[]): string[] {
  const left = [...rules];
  for (const rule of taken) {
    if (left.includes(rule)) left.splice(left.indexOf(rule), 1);
  }
  return left;
}
