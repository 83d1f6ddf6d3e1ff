import { basename, dirname } from "node:path";
import {
  cliVersionStatus,
  HOOK_EVENTS,
  isHookEventName,
  meetsMinimumVersion,
} from "@codex-kit/protocol";
import type { ListedHook } from "@codex-kit/protocol/node";
import { codexHome } from "@codex-kit/protocol/node";
import { checkMatcher } from "../diagnostics/check-matcher.js";
import { asWarning, type Diagnostic, diagnostic, isError } from "../diagnostics/diagnostic.js";
import { isFile, realPathOf } from "../files.js";
import { type Entry, PLACEHOLDER_COMMAND, positionOf } from "../install/hooks-document.js";
import { shortPath } from "../terminal.js";
import type { CodexView } from "./ask-codex.js";
import { checkBundles } from "./check-bundles.js";
import { checkCommand } from "./check-command.js";
import { type HookFile, readHookFile, standardHookFiles } from "./hook-files.js";

export interface HookStatus {
  place: string;
  event: string;
  matcher: string | null;
  command: string;
  /** Null when Codex could not be asked and nothing else rules it out. */
  willRun: boolean | null;
}

export interface Examination {
  hooks: HookStatus[];
  findings: Diagnostic[];
}

/** A listed hook's event and place in its file, read from its key. */
export function positionIn({
  key,
  eventName,
}: ListedHook): Pick<Entry, "event" | "groupIndex" | "handlerIndex"> {
  const [groupIndex, handlerIndex] = key.split(":").slice(-2).map(Number) as [number, number];
  return {
    event: eventName.charAt(0).toUpperCase() + eventName.slice(1),
    groupIndex,
    handlerIndex,
  };
}

const keyOf = (path: string, position: Parameters<typeof positionOf>[0]): string =>
  `${realPathOf(path)} ${positionOf(position)}`;

/** Joins what the files say with what Codex says, if it could be asked. */
export async function examine(cwd: string, view: CodexView | undefined): Promise<Examination> {
  const listed = new Map(
    view?.hooks.map((hook) => [keyOf(hook.sourcePath, positionIn(hook)), hook]),
  );
  const paths = [
    ...standardHookFiles(cwd),
    ...new Set(view?.hooks.map(({ sourcePath }) => sourcePath)),
  ].filter(isFile);
  // Of two names for one file, Codex's comes last and wins.
  const files = [...new Map(paths.map((path) => [realPathOf(path), path])).values()].map((path) =>
    readHookFile(path, cwd),
  );
  const result: Examination = { hooks: [], findings: view ? checkSetup(view, files, cwd) : [] };

  for (const file of files) {
    const isUntrusted = file.entries.length > 0 && isInUntrustedProject(file, view);
    if (isUntrusted)
      result.findings.push(diagnostic("project-untrusted", shortPath(file.path, cwd), {}));
    const own = view?.hooks.filter(({ sourcePath }) => sourcePath === file.path) ?? [];
    const ofFile = checkFile(file, view, own.length > 0, cwd);
    result.findings.push(...ofFile, ...checkBundles(file, cwd, own[0]?.source === "plugin"));
    const isDropped = ofFile.some(({ code }) => code === "file-dropped");
    const isRuledOut = isUntrusted || isDropped || view?.hooksAreOff;
    for (const entry of file.entries) {
      const place = `${shortPath(file.path, cwd)} ${positionOf(entry)}`;
      const key = keyOf(file.path, entry);
      const findings = await checkEntry(entry, file.path, cwd, place);
      const isKnownEvent = isHookEventName(entry.event);
      const hook = listed.get(key);
      listed.delete(key);
      if (hook) findings.push(...checkTrust(hook, place));
      else if (view && isKnownEvent && !isRuledOut && !findings.some(isError)) {
        findings.push(
          diagnostic("hook-not-loaded", place, { reason: whyNotLoaded(entry, file.path, view) }),
        );
      }
      const canRun = !isRuledOut && (isKnownEvent || hook !== undefined) && !findings.some(isError);
      const matcher = typeof entry.group.matcher === "string" ? entry.group.matcher : null;
      result.hooks.push({
        place,
        event: entry.event,
        matcher,
        command: entry.command,
        willRun: canRun && (view ? true : null),
      });
      result.findings.push(...findings);
    }
  }

  // Such as managed hooks, or those inside a plugin's manifest.
  for (const hook of [...listed.values()].filter(
    ({ command }) => command !== PLACEHOLDER_COMMAND,
  )) {
    const findings = checkTrust(hook, hook.key);
    const { matcher, command } = hook;
    result.hooks.push({
      place: hook.key,
      event: positionIn(hook).event,
      matcher,
      command: command ?? "",
      willRun: findings.length === 0,
    });
    result.findings.push(...findings);
  }
  if (result.hooks.length === 0 && !result.findings.some(isError))
    result.findings.push(diagnostic("no-hooks", cwd, {}));
  return result;
}

/** In a linked worktree, Codex names the worktree's folder and not the file's. */
function isInUntrustedProject({ path }: HookFile, view: CodexView | undefined): boolean {
  if (
    !view ||
    view.untrustedFolders.length === 0 ||
    view.hooks.some(({ sourcePath }) => sourcePath === path)
  )
    return false;
  return (
    basename(dirname(path)) === ".codex" && realPathOf(dirname(path)) !== realPathOf(codexHome())
  );
}

const isDrop = (warning: string): boolean => /^failed to (parse|read)/.test(warning);

/** Codex is the judge of whether it dropped a file. Our own words say more about why. */
function checkFile(
  { path, findings }: HookFile,
  view: CodexView | undefined,
  isLoaded: boolean,
  cwd: string,
): Diagnostic[] {
  if (isLoaded) return findings.filter(({ code }) => code !== "file-dropped");
  const fault = view?.warnings.find((warning) => isDrop(warning) && warning.includes(path));
  const isExplained = findings.some(({ code }) => code === "file-dropped");
  return fault && !isExplained
    ? [...findings, diagnostic("file-dropped", shortPath(path, cwd), { fault })]
    : findings;
}

function checkSetup(
  { version, hooksAreOff, warnings, errors }: CodexView,
  files: HookFile[],
  cwd: string,
): Diagnostic[] {
  const isOfKnownFile = (warning: string): boolean =>
    isDrop(warning) && files.some(({ path }) => warning.includes(path));
  return [
    ...(cliVersionStatus(version) === "tested"
      ? []
      : [diagnostic("codex-untested", "codex", { version })]),
    ...(hooksAreOff ? [diagnostic("hooks-off", "config.toml", {})] : []),
    ...errors.map(({ path, message }) =>
      diagnostic("config-invalid", shortPath(path, cwd), { text: message }),
    ),
    ...warnings
      .filter((text) => !isOfKnownFile(text))
      .map((text) =>
        isDrop(text)
          ? diagnostic("file-dropped", "codex", { fault: text })
          : diagnostic("codex-warning", "codex", { text }),
      ),
  ];
}

async function checkEntry(
  { event, group, command, handler }: Entry,
  path: string,
  cwd: string,
  place: string,
): Promise<Diagnostic[]> {
  if (!isHookEventName(event)) return [];
  const { maxTimeoutSeconds: cap } = HOOK_EVENTS[event];
  const isAsyncGate =
    handler.async === true && (event === "PreToolUse" || event === "PermissionRequest");
  return [
    ...(typeof group.matcher === "string" ? await checkMatcher(event, group.matcher, place) : []),
    ...checkCommand(command, path, cwd, place),
    ...(isAsyncGate ? [asWarning(diagnostic("async-guard", place, { event }))] : []),
    ...(cap && Number(handler.timeout) > cap
      ? [asWarning(diagnostic("timeout-over-cap", place, { event, cap: String(cap) }))]
      : []),
  ];
}

function checkTrust({ enabled, trustStatus }: ListedHook, place: string): Diagnostic[] {
  if (!enabled) return [diagnostic("hook-disabled", place, {})];
  if (trustStatus === "trusted" || trustStatus === "managed") return [];
  return [diagnostic(trustStatus === "modified" ? "hook-modified" : "hook-untrusted", place, {})];
}

function whyNotLoaded({ event }: Entry, path: string, { version, warnings }: CodexView): string {
  if (isHookEventName(event) && !meetsMinimumVersion(version, HOOK_EVENTS[event].since))
    return `Codex ${version} has no ${event} event`;
  return warnings.find((warning) => warning.includes(path)) ?? "it gave no reason";
}
