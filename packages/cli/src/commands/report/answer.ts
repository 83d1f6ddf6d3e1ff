import { printData, printError } from "../../terminal.js";
import type { Mask } from "../../text/mask.js";
import type { Report, ReportFormat } from "./format.js";
import { decisionRows, row } from "./rows.js";
import { problemTexts, statusText } from "./wording.js";

/** Prints only the answer on stdout, and never masks it. Whatever went wrong goes to stderr. */
export class AnswerFormat implements ReportFormat {
  readonly #mask: Mask;

  constructor(mask: Mask) {
    this.#mask = mask;
  }

  finish(report: Report): void {
    const { run, decisions, verdict } = report;
    const mask = this.#mask;
    for (const text of problemTexts(report)) printError(row("problem", mask.text(text)));
    for (const record of decisions.records) {
      const isNamed = verdict.conditions.includes(record.outcome);
      if (isNamed) printError(...decisionRows(mask.record(record)));
    }

    if (run.status !== "completed") {
      // The last message of such a turn is no answer, and Codex's own -o leaves it out too.
      printError(row("status", mask.text(statusText(run))));
    } else if (run.result !== "") {
      printData(`${run.result}\n`);
    }
  }
}
