import { write } from "../../output.js";
import { print, printError } from "../../terminal.js";
import type { Report, ReportFormat } from "./format.js";
import { decisionRows, row } from "./rows.js";
import { problemTexts, statusText } from "./wording.js";

/** Prints only the answer on stdout. Whatever went wrong goes to stderr. */
export class AnswerFormat implements ReportFormat {
  finish(report: Report): void {
    const { run, decisions } = report;
    for (const text of problemTexts(report)) printError(row("problem", text));
    for (const record of decisions.failing) printError(...decisionRows(record));

    if (run.status !== "completed") {
      // The last message of such a turn is no answer, and Codex's own -o leaves it out too.
      printError(row("status", statusText(run)));
      return;
    }
    if (run.result === "") return;

    // In a file or a pipe the answer is data, so it stays exact.
    if (process.stdout.isTTY) print(run.result);
    else write(process.stdout, `${run.result}\n`);
  }
}
