import type { HookEventName } from "@codex-kit/protocol";
import type { AnyHook } from "./hook.js";

/** An entry in hooks.json that the compiler writes beside a guard's own. */
export interface LesserEntry {
  /** Tells its bundle from the guard's other two. */
  name: string;
  event: HookEventName;
  /** The export of `@codex-kit/guards/internal` that makes its hook from the settings. */
  builder: string;
  settings: Record<string, unknown>;
}

/** What a hook that `guard()` made says of itself. It is plain JSON data. */
export interface GuardDescription {
  mode: "enforce" | "observe";
  /** The ids of its rules. */
  rules: string[];
  /** The environment variables that its rules read by computed names. */
  variables: string[];
  entries: LesserEntry[];
}

// A registered symbol, since the compiler reads it in a process that has no copy of this package.
const GUARD = /*@__PURE__*/ Symbol.for("codex-kit.guard");

/** Marks a hook as a guard. It is built with its lesser entries, and its host notes each call. */
export function asGuard<Marked extends AnyHook>(hook: Marked, guard: GuardDescription): Marked {
  return Object.assign(hook, { [GUARD]: guard });
}

export function guardDescriptionOf(hook: AnyHook): GuardDescription | undefined {
  return (hook as { [GUARD]?: GuardDescription })[GUARD];
}
