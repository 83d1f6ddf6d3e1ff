import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { type HookCode, readHookCode } from "@codex-kit/hooks/internal";
import { HOOK_EVENTS, type HookEventName, meetsMinimumVersion } from "@codex-kit/protocol";
import { isHookEventName, isInside, shellWord } from "@codex-kit/protocol/internal";
import {
  type Diagnostic,
  diagnostic,
  isError,
  withoutRepeats,
} from "../../diagnostics/diagnostic.js";
import { findCheckout } from "../../git.js";
import type { CodexView } from "./ask-codex.js";
import { gitRefusal } from "./ask-git.js";
import { checkBundles } from "./check-bundles.js";
import { type CommandSurroundings, checkCommand } from "./check-command.js";
import { checkDaemon } from "./check-daemon.js";
import { NodeVersions } from "./check-node.js";
import { checkCopiesWithoutEntry, checkPins, checkWorktreeCode, hasCodeFor } from "./check-pins.js";
import { checkSettings } from "./check-settings.js";
import { checkLoading, checkSetup, rulesOutFile } from "./check-setup.js";
import { checkTrust } from "./check-trust.js";
import { checkWorktree } from "./check-worktree.js";
import { type ConfiguredHook, configuredHooks } from "./configured-hooks.js";
import { GitHistory } from "./git-history.js";
import type { HandlerCheck } from "./handler-check.js";
import { readHookFiles } from "./hook-files.js";
import {
  checkNodeOnPath,
  checkShellOutput,
  hookShell,
  type ShellStart,
  startShell,
} from "./login-shell.js";
import type { Surroundings } from "./read-hook-command.js";
import { checkResident } from "./resident/check-resident.js";
import { checkResidentVersion } from "./resident/check-version.js";

/** A hook, with what was found out about it. */
export interface ExaminedHook extends ConfiguredHook, HandlerCheck {
  /** It is null when Codex could not be asked and nothing else rules the hook out. */
  willRun: boolean | null;
  /** What runs, if it is a guard or a pinned hook. */
  code?: HookCode;
}

export interface Examination {
  hooks: ExaminedHook[];
  /** Every finding, those about single hooks included. */
  findings: Diagnostic[];
  shell: ShellStart;
  /** It is set if Codex is installed, even if it could not be asked. */
  codexVersion: string | undefined;
}

interface Context {
  view: CodexView | undefined;
  surroundings: CommandSurroundings;
  history: GitHistory;
  nodes: NodeVersions;
  /** The paths of the files from which Codex loads no hook, for a reason already reported. */
  ruledOutFiles: Set<string>;
}

/** Joins what the files say with what Codex says, if it could be asked. No hook is run. */
export async function examine(
  cwd: string,
  view: CodexView | undefined,
  codexVersion = view?.version,
): Promise<Examination> {
  const listings = view?.hooks ?? [];
  const listedPaths = listings.map(({ sourcePath }) => sourcePath);
  const files = readHookFiles(cwd, listedPaths);
  const reports: Diagnostic[][] = [];
  if (view) reports.push(checkSetup(view, files, cwd));

  const ruledOutFiles = new Set<string>();
  for (const file of files) {
    // An old Codex calls a resident entry a mistake in the file, which would mislead.
    const tooOld = checkResidentVersion(file, codexVersion, cwd);
    const ofLoading = tooOld ? [tooOld, ...file.findings] : checkLoading(file, view, cwd);
    if (ofLoading.some(rulesOutFile)) ruledOutFiles.add(file.path);
    const source = listings.find(({ sourcePath }) => sourcePath === file.path)?.source;
    reports.push(ofLoading, checkBundles(file, cwd, source === "plugin"));
  }

  const shell = startShell(cwd);
  const checkout = findCheckout(cwd);
  const surroundings = {
    cwd,
    shell: hookShell(),
    variables: shell.variables,
    checkout,
    gitRefusal: gitRefusal(cwd),
  };
  const context = {
    view,
    surroundings,
    history: new GitHistory(),
    nodes: new NodeVersions(shell.variables),
    ruledOutFiles,
  };
  const hooks: ExaminedHook[] = [];
  for (const configured of configuredHooks(files, listings, cwd)) {
    const hook = await examineHook(configured, context);
    hooks.push({ ...hook, code: runningCode(hook) });
    reports.push(hook.findings);
  }

  reports.push(checkPins(hooks, cwd), checkCopiesWithoutEntry(hooks, files, checkout, cwd));
  reports.push(checkWorktree(checkout, cwd), checkWorktreeCode(hooks, checkout, cwd));
  if (view) reports.push(checkDaemon(hooks, view));
  if (hooks.some(({ command }) => command !== "")) reports.push(checkShellOutput(shell, cwd));
  if (hooks.some(({ programs }) => programs.includes("node"))) reports.push(checkNodeOnPath(shell));

  const findings = withoutRepeats(reports.flat());
  if (hooks.length === 0 && !findings.some(isError)) findings.push(diagnostic("no-hooks", cwd, {}));
  return { hooks, findings, shell, codexVersion };
}

function runningCode({ pin, scripts: [script] }: ExaminedHook): HookCode | undefined {
  if (pin) return pin.state === "missing" ? pin.waiting : pin.running;
  return script?.endsWith(".mjs") ? readHookCode(script) : undefined;
}

async function examineHook(hook: ConfiguredHook, context: Context): Promise<ExaminedHook> {
  const { view, surroundings, history, nodes, ruledOutFiles } = context;
  const { event, listing, place } = hook;
  const isRuledOut = ruledOutFiles.has(hook.path) || view?.hooksOff !== undefined;
  let check: HandlerCheck = { findings: [], scripts: [], programs: [] };

  if (isHookEventName(event)) {
    check = checkHandler(hook, context);
    check.findings.unshift(...(await checkSettings(event, hook)));
    if (hook.record || hook.pin) check.findings.push(...nodes.check(check.programs));
    const isExplained = isRuledOut || check.findings.some(stopsHook);
    if (view && !listing && !isExplained) {
      const facts = whyNotLoaded(event, hook.path, view, surroundings);
      check.findings.push(diagnostic("hook-not-loaded", place, facts));
    }
  }
  if (view && listing) check.findings.push(...checkTrust(hook, listing, view, history));

  // Codex may list an event that is newer than our table.
  const isKnown = isHookEventName(event) || listing !== undefined;
  const lacksCode = hook.pin !== undefined && !hasCodeFor(event, hook.pin);
  const isStopped = lacksCode || check.findings.some(stopsHook);
  if (isRuledOut || !isKnown || isStopped) {
    return { ...hook, ...check, willRun: false };
  }
  return { ...hook, ...check, willRun: view ? true : null };
}

/** Some errors leave a hook running for now, and say when it would be lost. */
function stopsHook(finding: Diagnostic): boolean {
  return isError(finding) && finding.code !== "server-not-required";
}

/** Runs the checks that depend on the handler's type. Another tool's `mcp_tool` has none. */
function checkHandler(hook: ConfiguredHook, { view, surroundings }: Context): HandlerCheck {
  if (hook.resident) return checkResident(hook, hook.resident, view, surroundings);
  if (hook.command !== "") return checkCommand(hook, surroundings);
  return { findings: [], scripts: [], programs: [] };
}

function whyNotLoaded(
  event: HookEventName,
  path: string,
  { version, warnings }: CodexView,
  surroundings: Surroundings,
): { reason: string; fix?: string } {
  if (!meetsMinimumVersion(version, HOOK_EVENTS[event].since)) {
    return { reason: `Codex ${version} has no ${event} event` };
  }
  const folder = folderThatWorktreeLacks(path, surroundings);
  if (folder) {
    return {
      reason: `it loads the main checkout's hooks only if this worktree has a ${folder} folder too`,
      fix: `Run \`mkdir -p ${shellWord(folder)}\`.`,
    };
  }
  return { reason: warnings.find((warning) => warning.includes(path)) ?? "it gave no reason" };
}

/** The linked worktree's counterpart of the folder that holds a hooks file, if it is missing. */
function folderThatWorktreeLacks(
  path: string,
  { cwd, checkout }: Surroundings,
): string | undefined {
  if (!checkout?.mainRoot || !isInside(path, checkout.mainRoot)) return undefined;
  const folder = join(checkout.root, relative(checkout.mainRoot, dirname(path)));
  return existsSync(folder) ? undefined : relative(cwd, folder);
}
