import { basename, join, parse, relative, resolve } from "node:path";
import { realPathOf } from "@codex-kit/protocol/internal";
import { type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import { findCheckout } from "../../git.js";
import { sourceOf } from "./check-bundles.js";
import type { ExaminedHook } from "./examine.js";

/** Reports an error unless a hook of this name is present, and each one of that name will run. */
export function checkRequired(name: string, hooks: ExaminedHook[], cwd: string): Diagnostic[] {
  const isNamed = nameTest(name, cwd);
  const named = hooks.filter((hook) => filesOf(hook).some(isNamed));
  if (named.length === 0) return [diagnostic("required-hook-missing", cwd, { name })];

  const findings: Diagnostic[] = [];
  for (const { willRun, place } of named) {
    if (willRun) continue;
    const state = willRun === null ? "cannot be confirmed without Codex" : "will not work";
    findings.push(diagnostic("required-hook-not-running", place, { name, state }));
  }
  return findings;
}

/** The files by which a hook is known: its scripts, and its source if we built it. */
function filesOf({ path, record, scripts }: ExaminedHook): string[] {
  return record ? [sourceOf(path, record), ...scripts] : scripts;
}

function nameTest(name: string, cwd: string): (file: string) => boolean {
  if (name === basename(name)) {
    return (file) => {
      const parts = parse(file);
      return parts.base === name || parts.name === name;
    };
  }

  const path = resolve(cwd, name);
  const paths = [realPathOf(path)];
  // In a linked worktree, the hooks and their sources are those of the main checkout.
  const checkout = findCheckout(cwd);
  if (checkout?.mainRoot) paths.push(join(checkout.mainRoot, relative(checkout.root, path)));
  return (file) => paths.includes(realPathOf(file));
}
