import type { JsonLineEvent, Notice } from "@codex-kit/protocol";
import { print } from "../../terminal.js";
import { indented } from "../../text/layout.js";
import type { Mask } from "../../text/mask.js";
import type { Report, ReportFormat } from "./format.js";
import { decisionRows, row, rows } from "./rows.js";
import { lastLines, type Step, stepsOfItem, stepsOutsideStream } from "./steps.js";
import {
  caveats,
  outcomeTotals,
  problemTexts,
  resultHeading,
  statusText,
  tokenTexts,
  unfinishedText,
} from "./wording.js";

/** The report for a terminal or a job's log. It prints each step of the run as it happens. */
export class PlainFormat implements ReportFormat {
  readonly #mask: Mask;

  constructor(mask: Mask) {
    this.#mask = mask;
  }

  onEvent(event: JsonLineEvent): void {
    if (event.type === "item.started" && event.item.type === "command_execution") {
      print(row("running", unfinishedText(event.item, this.#mask)));
    }
    if (event.type === "item.completed") printSteps(stepsOfItem(event.item), this.#mask);
  }

  onNotice(notice: Notice): void {
    print(row("notice", this.#mask.text(notice.message)));
  }

  finish(report: Report): void {
    const { run, codexErrors } = report;
    const mask = this.#mask.in(run.session.turns[0]?.cwd);
    printSteps(stepsOutsideStream(report), mask);
    for (const text of problemTexts(report)) print(row("problem", mask.text(text)));
    for (const item of run.unfinished) print(row("unfinished", unfinishedText(item, mask)));
    printDecisions(report, mask);
    for (const caveat of caveats(report)) print(row("note", mask.text(caveat)));
    if (codexErrors) print(...rows("stderr", "Codex ended with:", lastLines(codexErrors, mask)));

    for (const text of tokenTexts(run)) print(row("tokens", text));
    print(row("status", mask.text(statusText(run))));
    if (run.result) print("", `${resultHeading(run)}:`, indented(mask.text(run.result)));
  }
}

function printSteps(steps: Step[], mask: Mask): void {
  for (const step of steps) {
    const { subject, details } = step.words(mask);
    print(...rows(step.label, subject, details));
  }
}

function printDecisions({ decisions, verdict }: Report, mask: Mask): void {
  const { records, folder } = decisions;
  for (const record of records) print(...decisionRows(mask.record(record)));
  if (records.length > 0) {
    print(row("decisions", outcomeTotals(records)));
  } else if (verdict.conditions.length > 0 && folder) {
    // A job with no guard also passes if it looks in the wrong folder, so this says where it looked.
    print(row("decisions", `none in ${folder}`));
  }
}
