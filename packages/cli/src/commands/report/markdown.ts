import type { DecisionOutcome, DecisionRecord } from "@codex-kit/hooks/decisions";
import type { JsonLineEvent, Notice } from "@codex-kit/protocol";
import { print } from "../../terminal.js";
import { indented } from "../../text/layout.js";
import { BoundedList, codeBlock, codeSpan, decisionEntry } from "../../text/markdown.js";
import type { Mask } from "../../text/mask.js";
import { count } from "../../text/phrases.js";
import type { Report, ReportFormat } from "./format.js";
import { lastLines, type Step, stepsOfItem, stepsOutsideStream } from "./steps.js";
import {
  caveats,
  EMPTY_INPUT,
  outcomeTotals,
  problemTexts,
  resultHeading,
  statusText,
  tokenTexts,
  unfinishedText,
  verdictTexts,
} from "./wording.js";

/**
 * The most bytes that each section takes. With the headings and totals they stay below 65,536, the
 * limit of a comment on GitHub. A job summary may be larger, at 1 MiB.
 */
const SECTION_BYTES = {
  verdict: 1_500,
  answer: 20_000,
  decisions: 9_000,
  refusals: 5_000,
  failures: 8_000,
  commands: 7_000,
  files: 5_000,
  tools: 3_000,
  notes: 3_000,
};
const DETAILS_BYTES = 1_000;

/** The outcomes that let the work go on. They are listed last, so they are the first to be cut. */
const ROUTINE_OUTCOMES: DecisionOutcome[] = ["approved", "rewritten", "unchecked", "continued"];

/** A summary for a job's page or a pull request. */
export class MarkdownFormat implements ReportFormat {
  #mask: Mask;
  readonly #lists: Record<Step["kind"], BoundedList> = {
    refusal: new BoundedList(SECTION_BYTES.refusals),
    command: new BoundedList(SECTION_BYTES.commands),
    file: new BoundedList(SECTION_BYTES.files),
    tool: new BoundedList(SECTION_BYTES.tools),
  };
  /** These have a list of their own, so that a long run's other commands cannot crowd them out. */
  readonly #failedCommands = new BoundedList(SECTION_BYTES.failures);
  readonly #notes = new BoundedList(SECTION_BYTES.notes);

  constructor(mask: Mask) {
    this.#mask = mask;
  }

  onEvent(event: JsonLineEvent): void {
    if (event.type === "item.completed") this.#addSteps(stepsOfItem(event.item));
  }

  onNotice(notice: Notice): void {
    this.#addNote(notice.message);
  }

  finish(report: Report): void {
    const { run } = report;
    const mask = this.#mask.in(run.session.turns[0]?.cwd);
    this.#mask = mask;
    this.#addSteps(stepsOutsideStream(report));
    for (const item of run.unfinished) {
      this.#notes.add(() => `Unfinished: ${codeSpan(unfinishedText(item, mask))}`);
    }
    for (const text of problemTexts(report)) this.#addNote(text);

    const blocks = [
      ...outcomeSection(report, mask),
      ...answerSection(report, mask),
      ...decisionsSection(report, mask),
      ...section("Refused", this.#lists.refusal),
      ...this.#commandsSection(),
      ...section("Changed files", this.#lists.file, "None were found."),
      ...section("Other calls", this.#lists.tool),
      ...section("Notes", this.#notes),
    ];
    print(blocks.join("\n\n"));
  }

  #addSteps(steps: Step[]): void {
    for (const step of steps) {
      const isFailedCommand = step.kind === "command" && step.hasFailed;
      const list = isFailedCommand ? this.#failedCommands : this.#lists[step.kind];
      list.add(() => stepEntry(step, this.#mask));
    }
  }

  #addNote(text: string): void {
    this.#notes.add(() => codeSpan(this.#mask.text(text)));
  }

  #commandsSection(): string[] {
    const lists = [this.#failedCommands, this.#lists.command].filter(({ length }) => length > 0);
    if (lists.length === 0) return ["### Commands", "None ran."];
    const commands = count(this.#failedCommands.length + this.#lists.command.length, "command");
    const totals = `${commands}, of which ${this.#failedCommands.length} did not succeed.`;
    return ["### Commands", totals, lists.join("\n")];
  }
}

/** An empty list has no section, unless there are words to say so. */
function section(heading: string, list: BoundedList, ifEmpty?: string): string[] {
  const body = list.length > 0 ? list.toString() : ifEmpty;
  return body === undefined ? [] : [`### ${heading}`, body];
}

function stepEntry(step: Step, mask: Mask): string {
  const { subject, details = [] } = step.words(mask);
  const headline = `${codeSpan(step.label)} ${codeSpan(subject)}`;
  if (details.length === 0) return headline;
  return `${headline}\n${indented(codeBlock(details.join("\n"), DETAILS_BYTES))}`;
}

function outcomeSection(report: Report, mask: Mask): string[] {
  const { run, codexErrors } = report;
  const blocks = [`## Codex run: ${run.status}`];
  if (report.isEmpty) blocks.push(EMPTY_INPUT);
  else if (run.status !== "completed") blocks.push(codeSpan(mask.text(statusText(run))));
  if (codexErrors) blocks.push(codeBlock(lastLines(codexErrors, mask).join("\n"), DETAILS_BYTES));

  const remarks = new BoundedList(SECTION_BYTES.verdict);
  for (const text of verdictTexts(report.verdict)) {
    remarks.add(() => `**Not passed:** ${codeSpan(mask.text(text))}`);
  }
  for (const text of caveats(report)) remarks.add(() => codeSpan(mask.text(text)));

  blocks.push(`Tokens: ${tokenTexts(run).join("; ")}`);
  return remarks.length === 0 ? blocks : [...blocks, remarks.toString()];
}

function answerSection({ run }: Report, mask: Mask): string[] {
  if (run.result === "") return [];
  return [`### ${resultHeading(run)}`, codeBlock(mask.text(run.result), SECTION_BYTES.answer)];
}

function decisionsSection({ decisions, verdict }: Report, mask: Mask): string[] {
  const { records, fault } = decisions;
  if (records.length === 0) return ["### Decisions", fault ? "Unknown." : "None were found."];

  function rank({ outcome }: DecisionRecord): number {
    if (verdict.conditions.includes(outcome)) return 0;
    return ROUTINE_OUTCOMES.includes(outcome) ? 2 : 1;
  }
  const list = new BoundedList(SECTION_BYTES.decisions);
  for (const record of records.toSorted((first, second) => rank(first) - rank(second))) {
    list.add(() => decisionEntry(mask.record(record)));
  }
  return ["### Decisions", `In all: ${codeSpan(outcomeTotals(records))}`, list.toString()];
}
