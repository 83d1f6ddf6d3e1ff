import type { AppServer } from "@codex-kit/protocol/internal";
import { confirm, isInToolCall, toolCallError } from "../../confirm.js";
import {
  asWarning,
  type Diagnostic,
  diagnostic,
  formatDiagnostic,
  isError,
  withoutRepeats,
} from "../../diagnostics/diagnostic.js";
import { UserError } from "../../errors.js";
import { findCheckout } from "../../git.js";
import { approve, describeUpdate, isUpdate, type Update } from "../../pinned/update.js";
import { print } from "../../terminal.js";
import { count, shortPath } from "../../text/phrases.js";
import { oneLine } from "../../text/printable.js";
import {
  type CodexOptions,
  CodexUnavailable,
  type CodexView,
  withCodex,
} from "../doctor/ask-codex.js";
import { checkBundles } from "../doctor/check-bundles.js";
import { checkDaemon, isJudgedApart } from "../doctor/check-daemon.js";
import { checkPins, checkWorktreeCode, pinsOf } from "../doctor/check-pins.js";
import { isTrusted } from "../doctor/check-trust.js";
import { checkWorktree } from "../doctor/check-worktree.js";
import { type ConfiguredHook, configuredHooks } from "../doctor/configured-hooks.js";
import { describeHandler } from "../doctor/describe-handler.js";
import { type HookFile, readHookFiles } from "../doctor/hook-files.js";
import { checkResidentVersion } from "../doctor/resident/check-version.js";

export interface TrustOptions extends CodexOptions {
  all?: boolean;
  yes?: boolean;
}

/** This is the only code that grants trust in a user's Codex home. */
export async function trust(options: TrustOptions): Promise<number> {
  if (isInToolCall()) throw toolCallError("Trusting hooks");
  try {
    return await withCodex(options, (view, server) => trustWith(view, server, options));
  } catch (error) {
    if (!(error instanceof CodexUnavailable)) throw error;
    return updateWithoutCodex(error, options);
  }
}

async function trustWith(
  view: CodexView,
  server: AppServer,
  options: TrustOptions,
): Promise<number> {
  const { cwd, all } = options;
  const listedPaths = view.hooks.map(({ sourcePath }) => sourcePath);
  const files = readHookFiles(cwd, listedPaths);
  const listed = configuredHooks(files, view.hooks, cwd).filter(({ listing }) => listing);
  const obstacles = [
    ...obstaclesIn(view, files, cwd),
    ...beyondMending(listed, cwd),
    ...checkDaemon(listed, view).filter(isError),
  ];
  print(...[...obstacles, ...notOnOffer(listed, files, cwd)].map(formatDiagnostic));

  const waiting = listed.filter((hook) => awaitsReview(hook, view));
  const chosen = all ? waiting : waiting.filter(({ record }) => record !== undefined);
  const leftOut = waiting.length - chosen.length;
  if (leftOut > 0) print(`Left out: ${count(leftOut, "hook")} of other tools. --all adds them.`);

  const updates = pinsOf(listed).filter(isUpdate);
  if (chosen.length + updates.length > 0) {
    await review(chosen, updates, options);
    await grant(chosen, server);
  } else if (obstacles.length > 0) {
    print("Nothing was trusted. Fix that, and run this command again.");
  } else {
    print(`No ${all ? "hook" : "hook of ours"} that Codex loads here awaits review.`);
  }
  return obstacles.length > 0 ? 1 : 0;
}

function awaitsReview(hook: ConfiguredHook, view: CodexView): boolean {
  if (!hook.listing || isTrusted(hook.listing)) return false;
  // Codex keeps one review for each entry, and this one may be what keeps the hook on in the daemon.
  return !(hook.listing.trustStatus === "modified" && isJudgedApart(hook, view));
}

/** Codex may live only inside an editor, and a copy is replaced without it. */
async function updateWithoutCodex(error: CodexUnavailable, options: TrustOptions): Promise<number> {
  const { cwd } = options;
  const pins = pinsOf(configuredHooks(readHookFiles(cwd, []), [], cwd));
  const updates = pins.filter(isUpdate).filter(({ state }) => state !== "missing");
  if (updates.length === 0) throw error;
  await review([], updates, options);
  print(`${error.message} So whether it trusts the entries was not checked.`);
  return 0;
}

/** Finds what would keep a hook from running even once it is trusted. */
function obstaclesIn(view: CodexView, files: HookFile[], cwd: string): Diagnostic[] {
  const obstacles = checkWorktree(findCheckout(cwd), cwd);
  if (view.hooksOff) obstacles.push(view.hooksOff);
  if (view.managedOnly) obstacles.push(diagnostic("managed-hooks-only", "requirements.toml", {}));
  for (const folder of view.untrustedFolders) {
    obstacles.push(diagnostic("project-untrusted", shortPath(folder, cwd), {}));
  }
  for (const file of files) {
    const tooOld = checkResidentVersion(file, view.version, cwd);
    if (tooOld) obstacles.push(tooOld);
  }
  return obstacles;
}

/** The faults of pinned hooks for which neither a copy nor the checkout has code. */
function beyondMending(hooks: ConfiguredHook[], cwd: string): Diagnostic[] {
  const withoutCode = hooks.filter(({ pin }) => pin && !pin.running && !pin.waiting);
  return checkPins(withoutCode, cwd);
}

/** Finds changes that the user may have come to approve, and that no review can show yet. */
function notOnOffer(hooks: ConfiguredHook[], files: HookFile[], cwd: string): Diagnostic[] {
  const withPins = files.filter((file) => hooks.some(({ path, pin }) => pin && path === file.path));
  const stale = withPins
    .flatMap((file) => checkBundles(file, cwd, false))
    .filter(({ code }) => code === "stale-bundle");
  const withOnlyCopy = hooks.filter(({ pin }) => pin?.running && !pin.waiting);
  const findings = [
    ...stale.map(asWarning),
    ...checkPins(withOnlyCopy, cwd),
    ...checkWorktreeCode(hooks, findCheckout(cwd), cwd),
  ];
  return withoutRepeats(findings);
}

/** Shows what would change, and replaces the copies if the user agrees. It throws if they do not. */
async function review(
  hooks: ConfiguredHook[],
  updates: Update[],
  { yes }: TrustOptions,
): Promise<void> {
  print("A trusted hook runs outside Codex's sandbox, with your rights. These await review:");
  for (const hook of hooks) {
    print(oneLine(`  ${hook.place}, matcher ${hook.listing?.matcher || "*"}`));
    // Codex's listing is the text that the trust covers, so that is what the user sees.
    print(oneLine(`    ${hook.listing?.command ?? describeHandler(hook)}`));
  }
  for (const update of updates) print("", ...describeUpdate(update));

  const question = hooks.length > 0 ? `Trust ${count(hooks.length, "hook")}?` : "Run this code?";
  const isConfirmed = yes || (await askUser(`${question} [y/N] `));
  if (!isConfirmed) throw new UserError("Nothing was trusted.");
  for (const update of updates) approve(update);
}

async function grant(hooks: ConfiguredHook[], server: AppServer): Promise<void> {
  if (hooks.length === 0) return;
  // Trust is for the hashes that were shown, so a hook that changed meanwhile stays untrusted.
  await server.trust(hooks.flatMap(({ listing }) => listing ?? []));
  print(`Trusted ${count(hooks.length, "hook")}.`);
}

function askUser(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) {
    throw new UserError("Nothing was trusted: there is no terminal to ask on. In CI, pass --yes.");
  }
  return confirm(question);
}
