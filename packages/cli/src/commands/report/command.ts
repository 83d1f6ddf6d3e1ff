import { resolve } from "node:path";
import { parseOutcomes } from "../../arguments/outcomes.js";
import { readIfFile } from "../../files.js";
import { printError } from "../../terminal.js";
import { chosenMask, type Mask } from "../../text/mask.js";
import { AnswerFormat } from "./answer.js";
import { findChanges } from "./changes.js";
import { CONDITIONS, judgeRun } from "./conditions.js";
import { findDecisions } from "./decisions.js";
import { DiffFormat } from "./diff.js";
import { exitCodeOf } from "./exit-code.js";
import type { Findings, Report, ReportFormat } from "./format.js";
import { readInput } from "./input.js";
import { JsonFormat } from "./json.js";
import { MarkdownFormat } from "./markdown.js";
import { PlainFormat } from "./plain.js";
import { EMPTY_INPUT, verdictTexts } from "./wording.js";

export interface ReportOptions {
  cwd: string;
  file?: string;
  json?: boolean;
  answer?: boolean;
  markdown?: boolean;
  diff?: boolean;
  mask?: boolean;
  since?: Date;
  failOn?: string | string[];
  stderr?: string;
}

/** Prints a run with what its session and its hooks add to it, and returns the exit code. */
export async function report(options: ReportOptions): Promise<number> {
  const { cwd, file = "-", answer = false, since, failOn, stderr } = options;
  const conditions = failOn === undefined ? [] : parseOutcomes("--fail-on", failOn, CONDITIONS);
  const mask = chosenMask(options);
  const format = chooseFormat(options, mask);
  const read = await readInput(file, cwd, format, mask);

  // The rest is read after the stream has ended, when Codex and its hooks have written everything.
  const needsErrors = stderr !== undefined && read.run.status === "incomplete";
  const findings: Findings = {
    ...read,
    decisions: await findDecisions(read.run.session, since),
    changes: findChanges(read),
    codexErrors: needsErrors ? (readIfFile(resolve(cwd, stderr)) ?? "").trim() : "",
  };
  const finished: Report = { ...findings, verdict: judgeRun(findings, conditions, cwd) };

  await format.finish(finished);
  if (finished.isEmpty) printError(EMPTY_INPUT);
  for (const text of verdictTexts(finished.verdict)) printError(mask.text(text));
  return exitCodeOf(finished, answer);
}

function chooseFormat(options: ReportOptions, mask: Mask): ReportFormat {
  if (options.json) return new JsonFormat(mask);
  if (options.answer) return new AnswerFormat(mask);
  if (options.markdown) return new MarkdownFormat(mask);
  if (options.diff) return new DiffFormat(options.cwd, mask);
  return new PlainFormat(mask);
}
