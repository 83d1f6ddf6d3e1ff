// Checks the code that pinned hooks run, which is their copy and not the checkout's bundle.
import { accessSync, constants, existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import {
  copyFolderAt,
  digestOf,
  guardChanges,
  placesIn,
  readHookCode,
} from "@codex-kit/hooks/internal";
import { ancestors, attempt, isInside } from "@codex-kit/protocol/internal";
import { bundleStem } from "../../compile/sources.js";
import { asWarning, type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import type { Checkout } from "../../git.js";
import type { Pin } from "../../pinned/pin.js";
import { shortPath } from "../../text/phrases.js";
import type { ConfiguredHook } from "./configured-hooks.js";
import type { HookFile } from "./hook-files.js";

/** The copies of these hooks, each one once. A guard's three entries share theirs. */
export function pinsOf(hooks: ConfiguredHook[]): Pin[] {
  return [...new Set(hooks.flatMap(({ pin }) => pin ?? []))];
}

export function checkPins(hooks: ConfiguredHook[], cwd: string): Diagnostic[] {
  const ofCopies = pinsOf(hooks).flatMap((pin) => checkPin(pin, cwd) ?? []);
  return [...ofCopies, ...hooks.flatMap((hook) => checkEntry(hook) ?? [])];
}

/** A source that gains an entry, as when it becomes a guard, is ahead of its copy. */
function checkEntry({ pin, event, place }: ConfiguredHook): Diagnostic | undefined {
  if (pin?.state !== "behind" || hasCodeFor(event, pin)) return undefined;
  return diagnostic("pinned-copy-lacks-entry", place, { event });
}

/** Whether an entry for this event finds code to run. */
export function hasCodeFor(event: string, { state, running, waiting }: Pin): boolean {
  const code = state === "missing" ? waiting : running;
  return code?.bundles.some((bundle) => bundle.event === event) ?? false;
}

function checkPin(pin: Pin, cwd: string): Diagnostic | undefined {
  const { state, running, waiting, folder, bundlePath } = pin;
  const place = shortPath(bundlePath, cwd);
  if (!waiting) {
    const finding = diagnostic("pinned-bundle-unusable", place, { hasCopy: running !== undefined });
    return running ? asWarning(finding) : finding;
  }
  if (state === "damaged") return diagnostic("pinned-copy-damaged", place, { folder });
  if (state === "behind" && running) {
    const changes = guardChanges(running, waiting).join(" ");
    return diagnostic("pinned-copy-behind", place, { changes });
  }
  if (state === "missing" && !canBeMade(folder)) return diagnostic("not-pinned", place, { folder });
  return undefined;
}

function canBeMade(folder: string): boolean {
  const nearest = ancestors(folder).find((path) => existsSync(path)) ?? folder;
  // With the slash, a file that stands in the way fails this test too.
  const mayWrite = (): true => {
    accessSync(`${nearest}/`, constants.W_OK);
    return true;
  };
  return attempt(mayWrite) ?? false;
}

/** Finds a linked worktree's own version of a pinned hook, which is neither run nor offered. */
export function checkWorktreeCode(
  hooks: ConfiguredHook[],
  checkout: Checkout | undefined,
  cwd: string,
): Diagnostic[] {
  if (!checkout?.mainRoot || checkout.mainRoot === checkout.root) return [];
  const { root, mainRoot } = checkout;
  return pinsOf(hooks).flatMap(({ bundlePath, running, waiting }) => {
    const ownPath = join(root, relative(mainRoot, bundlePath));
    const own = readHookCode(ownPath);
    if (!own || [running, waiting].some((code) => code && digestOf(code) === digestOf(own)))
      return [];
    const fix = `To run this worktree's version of ${own.description.source}, merge it into the branch that is checked out there.`;
    return [diagnostic("linked-worktree", shortPath(ownPath, cwd), { main: mainRoot, fix })];
  });
}

/** Finds a hook that this repository has pinned, and for which the checkout has no entry. */
export function checkCopiesWithoutEntry(
  hooks: ConfiguredHook[],
  files: HookFile[],
  checkout: Checkout | undefined,
  cwd: string,
): Diagnostic[] {
  if (!checkout) return [];
  const inUse = pinsOf(hooks).map(({ folder }) => folder);
  const retired = files.flatMap(({ manifest }) => manifest?.retired ?? []);
  const removedOnPurpose = retired.flatMap(({ bundles }) => bundles);
  const { gitFolder, root, mainRoot = root } = checkout;
  // A branch can have the hook under an entry that is not pinned, such as one of an earlier release.
  const unpinned = hooks.filter(({ path, pin }) => !pin && isInside(path, mainRoot));
  const unpinnedNames = unpinned.flatMap(({ source }) => (source ? [bundleStem(source)] : []));
  return placesIn(gitFolder).flatMap(({ bundle }) => {
    const folder = copyFolderAt({ gitFolder, bundle });
    if (inUse.includes(folder) || removedOnPurpose.includes(basename(bundle))) return [];
    // Codex loads a .codex folder only in the folder that holds it, and below.
    const codexFolder = dirname(dirname(join(root, bundle)));
    if (!ancestors(cwd).includes(dirname(codexFolder))) return [];
    const name = basename(bundle, ".mjs");
    if (unpinnedNames.includes(name)) return [];
    return [diagnostic("branch-lacks-hook", shortPath(codexFolder, cwd), { name, folder })];
  });
}
