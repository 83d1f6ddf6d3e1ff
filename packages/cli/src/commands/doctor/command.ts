import { basename } from "node:path";
import type { GuardSummary } from "@codex-kit/hooks/internal";
import type { HookEventName } from "@codex-kit/protocol";
import {
  type Diagnostic,
  diagnostic,
  formatDiagnostic,
  isError,
} from "../../diagnostics/diagnostic.js";
import { withoutFallback } from "../../install/read-command.js";
import type { Pin } from "../../pinned/pin.js";
import { describeGuard } from "../../pinned/update.js";
import { print, printError, printJson } from "../../terminal.js";
import { indented, table } from "../../text/layout.js";
import { count } from "../../text/phrases.js";
import { oneLine } from "../../text/printable.js";
import { VERSION } from "../../version.js";
import {
  CodexFailed,
  type CodexOptions,
  CodexUnavailable,
  type CodexView,
  withCodex,
} from "./ask-codex.js";
import { checkRequired } from "./check-required.js";
import { describeHandler } from "./describe-handler.js";
import { type ExaminedHook, examine } from "./examine.js";
import { readProfile } from "./hooks-switch.js";
import { type ProbeResult, probeHooks } from "./probe.js";

const PROBE_NOTICE =
  "Trusted hooks will now run, outside Codex's sandbox, each once with a harmless input.";

const ORIGINS: Record<Pin["state"], string> = {
  current: "its pinned copy",
  behind: "its pinned copy, which is behind the checkout",
  missing: "the checkout, since it has no pinned copy yet",
  damaged: "a pinned copy that is damaged",
};

export interface DoctorOptions extends CodexOptions {
  json?: boolean;
  profile?: string;
  probe?: boolean;
  probeEvent?: readonly HookEventName[];
  require?: string[];
}

/** What `doctor --json` prints. */
interface Report {
  ok: boolean;
  /** The version of codex-kit. */
  version: string;
  codexVersion: string | null;
  hooks: HookStatus[];
  findings: Diagnostic[];
  probes?: ProbeResult[];
}

type HookStatus = Pick<ExaminedHook, "place" | "event" | "matcher" | "command" | "willRun"> & {
  /** The name of a resident hook's source. */
  resident?: string;
  /** The state of a pinned hook's copy. */
  pinned?: Pin["state"];
  /** The mode and the rules of the guard that runs. */
  guard?: GuardSummary;
};

/** Exits with 1 when a hook would not run as written. */
export async function doctor(options: DoctorOptions): Promise<number> {
  const { cwd, json } = options;
  const { view, failure, version } = await askCodex(options);
  const examination = await examine(cwd, view, version);
  const { hooks, findings } = examination;
  if (failure) findings.unshift(failure);

  let probes: ProbeResult[] | undefined;
  if (options.probe || options.probeEvent) {
    const announce = json ? printError : print;
    announce(view ? PROBE_NOTICE : "No hook is probed, since only Codex knows which are trusted.");
    probes = await probeHooks(examination, options.probeEvent ?? [], cwd);
  }
  for (const name of options.require ?? []) findings.push(...checkRequired(name, hooks, cwd));

  const report: Report = {
    ok: !findings.some(isError),
    version: VERSION,
    codexVersion: view?.version ?? null,
    hooks: hooks.map(statusOf),
    findings,
    probes,
  };
  if (json) printJson(report);
  else printReport(report, hooks, cwd);
  return report.ok ? 0 : 1;
}

async function askCodex(
  options: DoctorOptions,
): Promise<{ view?: CodexView; failure?: Diagnostic; version?: string }> {
  const profile = options.profile === undefined ? undefined : readProfile(options.profile);
  try {
    return await withCodex(options, async (view) => ({ view }), profile);
  } catch (error) {
    if (error instanceof CodexUnavailable) {
      return { failure: diagnostic("codex-unavailable", "codex", { reason: error.message }) };
    }
    if (!(error instanceof CodexFailed)) throw error;
    // A Codex that is installed but cannot start runs no hooks either.
    const failure = diagnostic("config-invalid", "codex", { text: error.message });
    return { failure, version: error.version };
  }
}

function statusOf(hook: ExaminedHook): HookStatus {
  const { place, event, matcher, command, resident, willRun, pin, code } = hook;
  const ofCode = { pinned: pin?.state, guard: code?.description.guard };
  return { place, event, matcher, command, resident: resident?.source, willRun, ...ofCode };
}

function printReport(report: Report, hooks: ExaminedHook[], cwd: string): void {
  const { version, codexVersion, findings, probes } = report;
  const judge = codexVersion ? `with Codex ${codexVersion}` : "without Codex";
  print(`codex-kit ${version} ${judge}, in ${cwd}:`, ...table(hooks.map(rowFor)), "");
  for (const hook of hooks) print(...describeCode(hook));
  if (probes?.length) {
    const rows = probes.map(({ outcome, place, reason }) => [outcome, place, reason ?? ""]);
    print("Probes:", ...table(rows), "");
  }
  for (const finding of findings) print(formatDiagnostic(finding), "");
  print(summaryOf(report));
}

function rowFor(hook: ExaminedHook): string[] {
  const { willRun, place, matcher, command } = hook;
  let state = "unknown";
  if (willRun !== null) state = willRun ? "runs" : "will not run";
  const pinned =
    hook.pin && `${hook.code?.description.source ?? basename(hook.pin.bundlePath)}, pinned`;
  const runs = (command && pinned) || withoutFallback(command) || describeHandler(hook);
  return [state, place, matcher || "*", runs];
}

/** Says what a guard enforces and from where it runs, once for its three entries. */
function describeCode({ event, code, pin }: ExaminedHook): string[] {
  if (!code?.description.guard || event !== code.bundles[0]?.event) return [];
  const origin = pin ? ORIGINS[pin.state] : code.folder;
  const heading = oneLine(`The guard ${code.description.source} runs from ${origin}.`);
  return [heading, ...describeGuard(code).map((line) => indented(line)), ""];
}

function summaryOf({ codexVersion, hooks, findings }: Report): string {
  const errors = findings.filter(isError).length;
  const counts = `${count(errors, "error")}, ${count(findings.length - errors, "warning")}.`;
  if (!codexVersion) return `Static checks only: ${counts}`;
  const running = hooks.filter(({ willRun }) => willRun).length;
  return `${running} of ${count(hooks.length, "hook")} will run. ${counts}`;
}
