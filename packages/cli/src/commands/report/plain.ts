import { maskSecrets } from "@codex-kit/hooks/secrets";
import type { JsonLineEvent, Notice } from "@codex-kit/protocol";
import { print } from "../../terminal.js";
import { indented } from "../../text/layout.js";
import type { Report, ReportFormat } from "./format.js";
import { decisionRows, itemRows, row } from "./rows.js";
import {
  decisionCaveats,
  outcomeTotals,
  problemTexts,
  resultHeading,
  SHELL_WRITES_CAVEAT,
  statusText,
  tokensText,
  unfinishedText,
} from "./wording.js";

/** The report for a terminal or a job's log. It prints each step of the run as it happens. */
export class PlainFormat implements ReportFormat {
  #ranCommands = false;

  onEvent(event: JsonLineEvent): void {
    if (event.type === "item.started" && event.item.type === "command_execution") {
      print(row("running", event.item.command));
    }
    if (event.type === "item.completed") {
      if (event.item.type === "command_execution") this.#ranCommands = true;
      for (const line of itemRows(event.item)) print(line);
    }
  }

  onNotice(notice: Notice): void {
    print(row("notice", notice.message));
  }

  finish(report: Report): void {
    const { run } = report;
    for (const text of problemTexts(report)) print(row("problem", text));
    for (const item of run.unfinished) print(row("unfinished", unfinishedText(item)));
    if (this.#ranCommands) print(row("note", SHELL_WRITES_CAVEAT));
    printDecisions(report);

    print(row("tokens", tokensText(run.usage)));
    print(row("status", statusText(run)));
    if (run.result) print("", `${resultHeading(run)}:`, indented(maskSecrets(run.result)));
  }
}

function printDecisions(report: Report): void {
  const { records, failOn, folder } = report.decisions;
  for (const record of records) print(...decisionRows(record));
  if (records.length > 0) {
    print(row("decisions", outcomeTotals(records)));
  } else if (failOn.length > 0 && folder) {
    // A job also passes if it looks in the wrong folder, so its log says where it looked.
    print(row("decisions", `none in ${folder}`));
  }
  for (const caveat of decisionCaveats(report)) print(row("note", caveat));
}
