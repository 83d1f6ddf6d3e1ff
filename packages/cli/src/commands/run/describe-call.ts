import type { Verdict } from "@codex-kit/protocol";
import type { CompiledHook } from "../../compile/compiled-hook.js";
import { indented, table } from "../../text/layout.js";
import type { Call } from "./call-command.js";

export interface Trial {
  /** Where the input came from. */
  origin: string;
  /** Whether the hook's matcher selects the input. */
  matches: boolean;
  verdict: Verdict;
  call: Call;
}

/** The lines that `codex-kit run` prints. */
export function describeCall(hook: CompiledHook, trial: Trial): string[] {
  const { origin, matches, verdict, call } = trial;
  const { status: _status, decision: _decision, updatedInput, ...texts } = verdict;
  const rows = [["verdict", verdictInWords(hook, verdict)]];
  for (const [label, text] of Object.entries(texts)) rows.push(...rowsForLines(label, text));
  if (updatedInput !== undefined) rows.push(["updatedInput", JSON.stringify(updatedInput)]);
  if (!matches) {
    const { matcher } = hook.settings;
    rows.push([
      "matcher",
      `${matcher} does not match this input, so Codex would not call the hook`,
    ]);
  }
  rows.push(["exit code", String(call.exitCode ?? "none")]);
  rows.push(["time", `${call.durationMs} ms`]);

  const lines = [`${hook.event} hook, on ${origin}:`, ...table(rows)];
  if (call.stderr) lines.push("stderr:", indented(call.stderr.trimEnd()));
  const fault = call.fault?.trimEnd();
  if (fault && !call.stderr.includes(fault)) lines.push("fault:", indented(fault));
  return lines;
}

/** Only the first line has the label, so that no later line can pass for a row of its own. */
function rowsForLines(label: string, text: string): string[][] {
  const lines = text.split(/\r?\n/);
  return lines.map((line, index) => [index === 0 ? label : "", line]);
}

function verdictInWords({ settings }: CompiledHook, { status, decision }: Verdict): string {
  if (status === "stopped") return status;
  if (status !== "failed") return `${status} (${decision === "none" ? "no opinion" : decision})`;
  if (settings.unexpectedError === "block") return "failed (newer Codex blocks, and older goes on)";
  return "failed (Codex goes on without it)";
}
