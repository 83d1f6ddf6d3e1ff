import { parseOutcomes } from "../../arguments/outcomes.js";
import { printError } from "../../terminal.js";
import { AnswerFormat } from "./answer.js";
import { findDecisions, noDecisions } from "./decisions.js";
import { exitCodeOf } from "./exit-code.js";
import type { Report, ReportFormat } from "./format.js";
import { readInput } from "./input.js";
import { JsonFormat } from "./json.js";
import { MarkdownFormat } from "./markdown.js";
import { PlainFormat } from "./plain.js";
import { EMPTY_INPUT, failOnText } from "./wording.js";

export interface ReportOptions {
  cwd: string;
  file?: string;
  json?: boolean;
  answer?: boolean;
  markdown?: boolean;
  since?: Date;
  failOn?: string | string[];
}

/** Prints a run with the decisions that its hooks made, and returns the exit code. */
export async function report(options: ReportOptions): Promise<number> {
  const { cwd, file = "-", answer = false, since } = options;
  const failOn = options.failOn === undefined ? [] : parseOutcomes("--fail-on", options.failOn);
  const format = chooseFormat(options);
  const { threadIds, ...input } = await readInput(file, cwd, format);

  // The log is read after the stream has ended, when the last hook has written its record.
  const needsDecisions = !answer || failOn.length > 0;
  const decisions = needsDecisions
    ? await findDecisions(threadIds, failOn, since)
    : noDecisions(failOn);

  const finished: Report = { ...input, decisions };
  await format.finish(finished);
  if (finished.isEmpty) printError(EMPTY_INPUT);
  const failOnMessage = failOnText(finished);
  if (failOnMessage) printError(failOnMessage);
  return exitCodeOf(finished, answer);
}

function chooseFormat({ json, answer, markdown }: ReportOptions): ReportFormat {
  if (json) return new JsonFormat();
  if (answer) return new AnswerFormat();
  if (markdown) return new MarkdownFormat();
  return new PlainFormat();
}
