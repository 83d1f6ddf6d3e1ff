import * as wire from "@codex-kit/protocol/internal";
import type { CompiledHook } from "../compile/compiled-hook.js";
import { type Diagnostic, diagnostic } from "../diagnostics/diagnostic.js";
import { UserError } from "../errors.js";
import { readIfFile } from "../files.js";
import type { Target } from "../install/target.js";
import { shortPath } from "../text/phrases.js";
import { canBeResident, fieldsAlwaysPresent } from "./entry.js";

/** The server is declared beside the hooks.json, which helps only where Codex looks for both. */
export function refuseUnloadedTarget({ hooksPath, warnings }: Target): void {
  if (!warnings.some(({ code }) => code === "file-not-loaded")) return;
  throw new UserError(
    `--resident needs a file that Codex loads, and ${hooksPath} is none. Build to .codex/hooks.json in a project, to hooks.json in CODEX_HOME, or into a plugin.`,
  );
}

/** Warns if the author's code needs a variable or an input field that a resident hook never gets. */
export function checkResidentInput(hook: CompiledHook, cwd: string): Diagnostic[] {
  const place = shortPath(hook.source, cwd);
  if (hook.readsAnyVariable) return [diagnostic("resident-reads-environment", place, {})];
  if (!canBeResident(hook)) return [];
  const passed = fieldsAlwaysPresent(hook.event);
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: the compiler is not bundled
  const { fields } = wire[hook.event];
  const lost = Object.keys(fields).filter((field) => !passed.includes(field));
  const sources = hook.inputs.map((file) => readIfFile(file) ?? "");
  const ownWords = new Set(sources.join("\n").match(/\w+/g));
  const named = lost.filter((field) => ownWords.has(field));
  if (named.length === 0) return [];
  const facts = { fields: named.join(", ") };
  return [diagnostic("resident-field-missing", place, facts)];
}
