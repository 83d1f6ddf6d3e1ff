import type { CompiledHook } from "../compile/compiled-hook.js";
import type { NamingOptions } from "./built-hook.js";
import type { BuildSettings } from "./manifest.js";
import type { Target } from "./target.js";

/** What should change about a hooks.json. */
export interface Request extends NamingOptions {
  target: Target;
  hooks: CompiledHook[];
  /** Whether to take out a hook that we built before and that is not among `hooks`. */
  shouldRemove(source: string): boolean;
  /** Deletes removed hooks' bundles now, though a running Codex may still call them. */
  purge?: boolean;
  /** The flags to record as the last build's. */
  settings?: BuildSettings;
  /** Records `settings` even when nothing else changes. */
  alwaysRecordSettings?: boolean;
}
