// A handler that holds only our own code does a limited amount of work, so it cannot spin.
import type { AnyHook } from "./hook.js";

// A registered symbol, since the hook may come from another copy of this package.
const ALWAYS_ENDS = /*@__PURE__*/ Symbol.for("codex-kit.always-ends");

/**
 * Says that a hook's handler runs none of an author's code.
 * @internal
 */
export function markAlwaysEnds(hook: AnyHook): void {
  // The property is not enumerable, so a wrapper that copies the hook's settings does not get it.
  Object.defineProperty(hook, ALWAYS_ENDS, { value: true });
}

export function alwaysEnds(hook: AnyHook): boolean {
  return Object.hasOwn(hook, ALWAYS_ENDS);
}
