import { basename, join, parse, relative, resolve } from "node:path";
import { realPathOf } from "@codex-kit/protocol/internal";
import { type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import { findCheckout } from "../../git.js";
import { groupBy } from "../../group-by.js";
import { shortPath } from "../../text/phrases.js";
import { pinsOf } from "./check-pins.js";
import type { ExaminedHook } from "./examine.js";

/** This name also stands for whatever `guard()` made, such as a scaffold's `pre-tool-use.ts`. */
const ANY_GUARD = "guard";

/**
 * Reports an error unless a hook of this name is present, each one of that name will run, and it
 * runs the checkout's code. A guard's name stands for all three of its entries.
 */
export function checkRequired(name: string, hooks: ExaminedHook[], cwd: string): Diagnostic[] {
  const isNamed = nameTest(name, cwd);
  const isAskedGuard = ({ code }: ExaminedHook): boolean =>
    name === ANY_GUARD && code?.description.guard !== undefined;
  const named = hooks.filter((hook) => isAskedGuard(hook) || filesOf(hook).some(isNamed));
  if (named.length === 0) return [diagnostic("required-hook-missing", cwd, { name })];

  const findings: Diagnostic[] = [];
  for (const { willRun, place } of named) {
    if (willRun) continue;
    const state = willRun === null ? "cannot be confirmed without Codex" : "will not work";
    findings.push(diagnostic("required-hook-not-running", place, { name, state }));
  }
  for (const { place, state } of lackingEntries(named)) {
    findings.push(diagnostic("required-hook-not-running", place, { name, state }));
  }
  for (const pin of pinsOf(named).filter(({ state }) => state === "behind")) {
    const state = "runs a pinned copy that is behind the checkout";
    findings.push(
      diagnostic("required-hook-not-running", shortPath(pin.bundlePath, cwd), { name, state }),
    );
  }
  return findings;
}

/** Finds the entries that a guard's code has, and that its hooks.json has lost. */
function lackingEntries(named: ExaminedHook[]): { place: string; state: string }[] {
  return [...groupBy(named, ({ path }) => path)].flatMap(([place, hooks]) => {
    const present = hooks.map(({ event }) => event);
    const built = hooks.flatMap(({ code }) => code?.bundles.map(({ event }) => event) ?? []);
    const lacking = [...new Set(built)].filter((event) => !present.includes(event));
    return lacking.map((event) => ({ place, state: `lacks its ${event} entry` }));
  });
}

/** The files by which a hook is known: its scripts, and its source if we built it. */
function filesOf({ source, scripts, code }: ExaminedHook): string[] {
  // Without the manifest, a guard's lesser entries are still known by the guard's own bundle.
  const ownBundle = code?.bundles.slice(0, 1).map(({ name }) => join(code.folder, name)) ?? [];
  return [...(source ? [source] : []), ...ownBundle, ...scripts];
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
