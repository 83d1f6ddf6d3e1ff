import { totalTokens } from "@codex-kit/protocol";
import { outputDrained } from "../../output.js";
import { print, printError } from "../../terminal.js";
import { indented } from "../../text/layout.js";
import type { Mask } from "../../text/mask.js";
import type { Report, ReportFormat } from "./format.js";
import { caveats, ownUsage, threadTokens, withoutCutWord } from "./wording.js";

/** Prints the parser's summary without its events, and with what the session and the hooks add. */
export class JsonFormat implements ReportFormat {
  readonly keepHistory = true;
  readonly #mask: Mask;

  constructor(mask: Mask) {
    this.#mask = mask;
  }

  async finish(report: Report): Promise<void> {
    const { run, decisions, changes } = report;
    const { events: _events, session, ...summary } = run;
    const mask = this.#mask.in(session.turns[0]?.cwd);
    for (const caveat of caveats(report)) printError(mask.text(caveat));

    const fromSession = { session, threadTokens: threadTokens(run), otherChanges: changes.files };
    const document = {
      ...summary,
      problems: summary.problems.map(withoutCutWord),
      totalTokens: totalTokens(ownUsage(run)),
      decisions: decisions.records.map((record) => mask.record(record)),
      ...(session.turns.length > 0 && fromSession),
    };
    for (const piece of jsonPieces(document, mask)) {
      print(piece);
      await outputDrained();
    }
  }
}

/**
 * Yields the lines of `JSON.stringify(document, null, 2)`, one list element at a time. The whole
 * text of a long run would not fit in one string, and a masked copy of it might not fit in memory.
 */
function* jsonPieces(document: object, mask: Mask): Generator<string> {
  const fields = Object.entries(document).filter(([, value]) => value !== undefined);
  yield "{";
  for (const [index, [name, value]] of fields.entries()) {
    const key = JSON.stringify(name);
    const comma = commaAfter(index, fields);
    if (Array.isArray(value) && value.length > 0) {
      yield `  ${key}: [`;
      yield* elementPieces(value, mask);
      yield `  ]${comma}`;
    } else {
      yield indented(`${key}: ${JSON.stringify(mask.data(value), null, 2)}${comma}`);
    }
  }
  yield "}";
}

function* elementPieces(list: unknown[], mask: Mask): Generator<string> {
  for (const [index, element] of list.entries()) {
    yield indented(JSON.stringify(mask.data(element), null, 2), "    ") + commaAfter(index, list);
  }
}

function commaAfter(index: number, list: unknown[]): string {
  return index < list.length - 1 ? "," : "";
}
