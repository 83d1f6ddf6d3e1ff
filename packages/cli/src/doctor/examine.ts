import {
  HOOK_EVENTS,
  type HookEventName,
  isHookEventName,
  meetsMinimumVersion,
} from "@codex-kit/protocol";
import { type Diagnostic, diagnostic, isError } from "../diagnostics/diagnostic.js";
import { findCheckout } from "../git.js";
import type { CodexView } from "./ask-codex.js";
import { gitRefusal } from "./ask-git.js";
import { checkBundles, runsFromGit } from "./check-bundles.js";
import { type CommandCheck, type CommandSurroundings, checkCommand } from "./check-command.js";
import { checkSettings } from "./check-settings.js";
import { checkLoading, checkSetup, rulesOutFile } from "./check-setup.js";
import { checkTrust } from "./check-trust.js";
import { type ConfiguredHook, configuredHooks } from "./configured-hooks.js";
import { GitHistory } from "./git-history.js";
import { readHookFiles } from "./hook-files.js";
import {
  checkNodeOnPath,
  checkShellOutput,
  hookShell,
  type ShellStart,
  startShell,
} from "./login-shell.js";

/** A hook, with what was found out about it. */
export interface ExaminedHook extends ConfiguredHook, CommandCheck {
  /** It is null when Codex could not be asked and nothing else rules the hook out. */
  willRun: boolean | null;
}

export interface Examination {
  hooks: ExaminedHook[];
  /** Every finding, those about single hooks included. */
  findings: Diagnostic[];
  shell: ShellStart;
}

interface Context {
  view: CodexView | undefined;
  surroundings: CommandSurroundings;
  history: GitHistory;
  /** The paths of the files from which Codex loads no hook, for a reason already reported. */
  ruledOutFiles: Set<string>;
}

/** Joins what the files say with what Codex says, if it could be asked. No hook is run. */
export async function examine(cwd: string, view: CodexView | undefined): Promise<Examination> {
  const listings = view?.hooks ?? [];
  const listedPaths = listings.map(({ sourcePath }) => sourcePath);
  const files = readHookFiles(cwd, listedPaths);
  const reports: Diagnostic[][] = [];
  if (view) reports.push(checkSetup(view, files, cwd));

  const ruledOutFiles = new Set<string>();
  for (const file of files) {
    const ofLoading = checkLoading(file, view, cwd);
    if (view?.hooksOff || ofLoading.some(rulesOutFile)) ruledOutFiles.add(file.path);
    const source = listings.find(({ sourcePath }) => sourcePath === file.path)?.source;
    reports.push(ofLoading, checkBundles(file, cwd, source === "plugin"));
  }

  const shell = startShell(cwd);
  const surroundings = {
    cwd,
    shell: hookShell(),
    variables: shell.variables,
    checkout: findCheckout(cwd),
    gitRefusal: gitRefusal(cwd),
  };
  const context = { view, surroundings, history: new GitHistory(), ruledOutFiles };
  const hooks: ExaminedHook[] = [];
  for (const configured of configuredHooks(files, listings, cwd)) {
    const hook = await examineHook(configured, context);
    hooks.push(hook);
    reports.push(hook.findings);
  }

  if (hooks.some(({ command }) => command !== "")) reports.push(checkShellOutput(shell, cwd));
  if (hooks.some(({ programs }) => programs.includes("node"))) reports.push(checkNodeOnPath(shell));

  const findings = reports.flat();
  if (hooks.length === 0 && !findings.some(isError)) findings.push(diagnostic("no-hooks", cwd, {}));
  return { hooks, findings, shell };
}

async function examineHook(hook: ConfiguredHook, context: Context): Promise<ExaminedHook> {
  const { view, surroundings, history, ruledOutFiles } = context;
  const { event, listing, place } = hook;
  const isRuledOut = ruledOutFiles.has(hook.path) || view?.hooksOff !== undefined;
  let check: CommandCheck = { findings: [], scripts: [], programs: [] };

  if (isHookEventName(event)) {
    check = checkHandler(hook, surroundings);
    check.findings.unshift(...(await checkSettings(event, hook)));
    const isExplained = isRuledOut || check.findings.some(isError);
    if (view && !listing && !isExplained) {
      const reason = whyNotLoaded(event, hook.path, view);
      check.findings.push(diagnostic("hook-not-loaded", place, { reason }));
    }
  }
  if (view && listing) check.findings.push(...checkTrust(hook, listing, view, history));

  // Codex may list an event that is newer than our table.
  const isKnown = isHookEventName(event) || listing !== undefined;
  const errors = check.findings.filter(isError);
  const isStopped = errors.some(
    ({ code }) => code !== "missing-script" || !runsFromGit(hook, surroundings.cwd),
  );
  if (isRuledOut || !isKnown || isStopped) {
    return { ...hook, ...check, willRun: false };
  }
  return { ...hook, ...check, willRun: view ? true : null };
}

/** Runs the checks that depend on the handler's type. Only a command has any. */
function checkHandler(hook: ConfiguredHook, surroundings: CommandSurroundings): CommandCheck {
  if (hook.command !== "") return checkCommand(hook, surroundings);
  return { findings: [], scripts: [], programs: [] };
}

function whyNotLoaded(event: HookEventName, path: string, view: CodexView): string {
  const { version, warnings } = view;
  if (!meetsMinimumVersion(version, HOOK_EVENTS[event].since)) {
    return `Codex ${version} has no ${event} event`;
  }
  return warnings.find((warning) => warning.includes(path)) ?? "it gave no reason";
}
