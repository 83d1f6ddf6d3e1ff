import { totalTokens } from "@codex-kit/protocol";
import { outputDrained } from "../../output.js";
import { print, printError } from "../../terminal.js";
import { indented } from "../../text/layout.js";
import type { Report, ReportFormat } from "./format.js";
import { decisionCaveats } from "./wording.js";

/** Prints the parser's summary without its events, and with the decisions. Nothing is masked. */
export class JsonFormat implements ReportFormat {
  readonly keepHistory = true;

  async finish(report: Report): Promise<void> {
    printError(...decisionCaveats(report));

    const { events: _events, ...summary } = report.run;
    const document = {
      ...summary,
      totalTokens: totalTokens(summary.usage),
      decisions: report.decisions.records,
    };
    for (const piece of jsonPieces(document)) {
      print(piece);
      await outputDrained();
    }
  }
}

/**
 * Yields the lines of `JSON.stringify(document, null, 2)`, one list element at a time. The whole
 * text of a long run would not fit in one string.
 */
function* jsonPieces(document: object): Generator<string> {
  const fields = Object.entries(document).filter(([, value]) => value !== undefined);
  yield "{";
  for (const [index, [name, value]] of fields.entries()) {
    const key = JSON.stringify(name);
    const comma = commaAfter(index, fields);
    if (Array.isArray(value) && value.length > 0) {
      yield `  ${key}: [`;
      yield* elementPieces(value);
      yield `  ]${comma}`;
    } else {
      yield indented(`${key}: ${JSON.stringify(value, null, 2)}${comma}`);
    }
  }
  yield "}";
}

function* elementPieces(list: unknown[]): Generator<string> {
  for (const [index, element] of list.entries()) {
    yield indented(JSON.stringify(element, null, 2), "    ") + commaAfter(index, list);
  }
}

function commaAfter(index: number, list: unknown[]): string {
  return index < list.length - 1 ? "," : "";
}
