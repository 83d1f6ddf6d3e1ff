import type { HookEventName } from "@codex-kit/protocol";
import {
  type Diagnostic,
  diagnostic,
  formatDiagnostic,
  isError,
} from "../diagnostics/diagnostic.js";
import {
  type CodexOptions,
  CodexUnavailable,
  type CodexView,
  withCodex,
} from "../doctor/ask-codex.js";
import { checkRequired } from "../doctor/check-required.js";
import { type ExaminedHook, examine } from "../doctor/examine.js";
import { readProfile } from "../doctor/hooks-switch.js";
import { type ProbeResult, probeHooks } from "../doctor/probe.js";
import { UserError } from "../errors.js";
import { withoutFallback } from "../install/handler.js";
import { count, print, printError, printJson, table } from "../terminal.js";

const PROBE_NOTICE =
  "Trusted hooks will now run, outside Codex's sandbox, each once with a harmless input.";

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
  codexVersion: string | null;
  hooks: HookStatus[];
  findings: Diagnostic[];
  probes?: ProbeResult[];
}

type HookStatus = Pick<ExaminedHook, "place" | "event" | "matcher" | "command" | "willRun">;

/** Exits with 1 when a hook would not run as written. */
export async function doctor(options: DoctorOptions): Promise<number> {
  const { cwd, json } = options;
  const { view, failure } = await askCodex(options);
  const examination = await examine(cwd, view);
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
    codexVersion: view?.version ?? null,
    hooks: hooks.map(statusOf),
    findings,
    probes,
  };
  if (json) printJson(report);
  else printReport(report, cwd);
  return report.ok ? 0 : 1;
}

async function askCodex(
  options: DoctorOptions,
): Promise<{ view?: CodexView; failure?: Diagnostic }> {
  const profile = options.profile === undefined ? undefined : readProfile(options.profile);
  try {
    return await withCodex(options, async (view) => ({ view }), profile);
  } catch (error) {
    if (error instanceof CodexUnavailable) {
      return { failure: diagnostic("codex-unavailable", "codex", { reason: error.message }) };
    }
    if (!(error instanceof UserError)) throw error;
    // A Codex that is installed but cannot start runs no hooks either.
    return { failure: diagnostic("config-invalid", "codex", { text: error.message }) };
  }
}

function statusOf({ place, event, matcher, command, willRun }: ExaminedHook): HookStatus {
  return { place, event, matcher, command, willRun };
}

function printReport(report: Report, cwd: string): void {
  const { codexVersion, hooks, findings, probes } = report;
  const judge = codexVersion ? `Codex ${codexVersion}` : "Without Codex";
  print(`${judge}, in ${cwd}:`, ...table(hooks.map(rowFor)), "");
  if (probes) {
    const rows = probes.map(({ outcome, place, reason }) => [outcome, place, reason ?? ""]);
    print("Probes:", ...table(rows), "");
  }
  for (const finding of findings) print(formatDiagnostic(finding), "");
  print(summaryOf(report));
}

function rowFor({ willRun, place, matcher, command }: HookStatus): string[] {
  let state = "unknown";
  if (willRun !== null) state = willRun ? "runs" : "will not run";
  return [state, place, matcher || "*", withoutFallback(command)];
}

function summaryOf({ codexVersion, hooks, findings }: Report): string {
  const errors = findings.filter(isError).length;
  const counts = `${count(errors, "error")}, ${count(findings.length - errors, "warning")}.`;
  if (!codexVersion) return `Static checks only: ${counts}`;
  const running = hooks.filter(({ willRun }) => willRun).length;
  return `${running} of ${count(hooks.length, "hook")} will run. ${counts}`;
}
