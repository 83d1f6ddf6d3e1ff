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
import { examine, type HookStatus } from "../doctor/examine.js";
import { UserError } from "../errors.js";
import { withoutFallback } from "../install/handler.js";
import { count, print, printJson, table } from "../terminal.js";

/** Exits 1 when a hook would not run as written. */
export async function doctor(options: CodexOptions & { json?: boolean }): Promise<number> {
  const unasked: Diagnostic[] = [];
  const view = await withCodex(options, async (answers) => answers).catch(
    (error): CodexView | undefined => {
      if (!(error instanceof UserError)) throw error;
      const finding = diagnostic("codex-unavailable", "codex", { reason: error.message });
      // A Codex that is there but cannot start runs no hooks either.
      unasked.push(
        error instanceof CodexUnavailable
          ? finding
          : diagnostic("config-invalid", "codex", { text: error.message }),
      );
      return undefined;
    },
  );
  const { hooks, ...examination } = await examine(options.cwd, view);
  const findings = [...unasked, ...examination.findings];
  const ok = !findings.some(isError);
  if (options.json) printJson({ ok, codexVersion: view?.version ?? null, hooks, findings });
  else {
    print(
      `${view ? `Codex ${view.version}` : "Without Codex"}, in ${options.cwd}:`,
      ...table(hooks.map(rowFor)),
      "",
    );
    print(
      ...findings.map((finding) => `${formatDiagnostic(finding)}\n`),
      summaryOf(hooks, findings, view),
    );
  }
  return ok ? 0 : 1;
}

function rowFor({ willRun, place, matcher, command }: HookStatus): string[] {
  return [
    willRun === null ? "unknown" : willRun ? "runs" : "will not run",
    place,
    matcher || "*",
    withoutFallback(command),
  ];
}

function summaryOf(
  hooks: HookStatus[],
  findings: Diagnostic[],
  view: CodexView | undefined,
): string {
  const errors = findings.filter(isError).length;
  const counts = `${count(errors, "error")}, ${count(findings.length - errors, "warning")}.`;
  const running = hooks.filter(({ willRun }) => willRun).length;
  return view
    ? `${running} of ${count(hooks.length, "hook")} will run. ${counts}`
    : `Static checks only: ${counts}`;
}
