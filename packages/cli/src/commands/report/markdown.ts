import type { DecisionOutcome, DecisionRecord } from "@codex-kit/hooks/decisions";
import {
  type CommandExecution,
  commandSucceeded,
  type FileChange,
  type JsonLineEvent,
  type Notice,
} from "@codex-kit/protocol";
import { print } from "../../terminal.js";
import { count } from "../../text/phrases.js";
import type { RunDecisions } from "./decisions.js";
import type { Report, ReportFormat } from "./format.js";
import { BoundedList, codeBlock, codeSpan } from "./markdown-text.js";
import {
  changedPathText,
  commandEnding,
  deciderText,
  decisionCaveats,
  EMPTY_INPUT,
  explanations,
  failOnText,
  outcomeTotals,
  problemTexts,
  resultHeading,
  SHELL_WRITES_CAVEAT,
  statusText,
  tokensText,
  unfinishedText,
} from "./wording.js";

/**
 * The most bytes that each section takes. With the headings and totals they stay below 65,536, the
 * limit of a comment on GitHub. A job summary may be larger, at 1 MiB.
 */
const SECTION_BYTES = {
  answer: 20_000,
  decisions: 14_000,
  commands: 14_000,
  files: 7_000,
  notes: 5_000,
};

/** The outcomes that let the work go on. They are listed last, so they are the first to be cut. */
const ROUTINE_OUTCOMES: DecisionOutcome[] = ["approved", "rewritten", "unchecked", "continued"];

/** A summary for a job's page or a pull request. */
export class MarkdownFormat implements ReportFormat {
  readonly #commands = new BoundedList(SECTION_BYTES.commands);
  readonly #files = new BoundedList(SECTION_BYTES.files);
  readonly #notes = new BoundedList(SECTION_BYTES.notes);
  #failedCommands = 0;

  onEvent(event: JsonLineEvent): void {
    if (event.type !== "item.completed") return;
    if (event.item.type === "command_execution") this.#addCommand(event.item);
    if (event.item.type === "file_change") this.#addFiles(event.item);
  }

  onNotice(notice: Notice): void {
    this.#notes.add(() => codeSpan(notice.message));
  }

  finish(report: Report): void {
    for (const item of report.run.unfinished) {
      this.#notes.add(() => `Unfinished: ${codeSpan(unfinishedText(item))}`);
    }
    for (const text of problemTexts(report)) this.#notes.add(() => codeSpan(text));

    const blocks = [
      ...outcomeSection(report),
      ...answerSection(report),
      ...decisionsSection(report),
      ...this.#commandsSection(),
      ...this.#filesSection(),
      ...this.#notesSection(),
    ];
    print(blocks.join("\n\n"));
  }

  #addCommand(command: CommandExecution): void {
    if (!commandSucceeded(command)) this.#failedCommands++;
    this.#commands.add(() => `${codeSpan(commandEnding(command))} ${codeSpan(command.command)}`);
  }

  #addFiles({ changes, status }: FileChange): void {
    for (const { kind, path } of changes) {
      this.#files.add(() => `${codeSpan(kind)} ${codeSpan(changedPathText(path, status))}`);
    }
  }

  #commandsSection(): string[] {
    if (this.#commands.length === 0) return ["### Commands", "None."];
    const commands = count(this.#commands.length, "command");
    const totals = `${commands}, of which ${this.#failedCommands} did not succeed.`;
    return ["### Commands", totals, this.#commands.toString()];
  }

  #filesSection(): string[] {
    const list = this.#files.length === 0 ? "None." : this.#files.toString();
    return ["### Changed files", list, SHELL_WRITES_CAVEAT];
  }

  #notesSection(): string[] {
    return this.#notes.length === 0 ? [] : ["### Notes", this.#notes.toString()];
  }
}

function outcomeSection(report: Report): string[] {
  const { run } = report;
  const blocks = [`## Codex run: ${run.status}`];
  if (report.isEmpty) blocks.push(EMPTY_INPUT);
  else if (run.status !== "completed") blocks.push(codeSpan(statusText(run)));

  const failOn = failOnText(report);
  if (failOn) blocks.push(`**Not passed:** ${codeSpan(failOn)}`);
  blocks.push(`Tokens: ${tokensText(run.usage)}`);
  return blocks;
}

function answerSection({ run }: Report): string[] {
  if (run.result === "") return [];
  return [`### ${resultHeading(run)}`, codeBlock(run.result, SECTION_BYTES.answer)];
}

function decisionsSection(report: Report): string[] {
  const { decisions } = report;
  const blocks = ["### Decisions", ...decisionCaveats(report).map(codeSpan)];
  if (decisions.records.length === 0) {
    return decisions.logFault ? blocks : [...blocks, "None were found."];
  }

  const list = new BoundedList(SECTION_BYTES.decisions);
  for (const record of mostImportantFirst(decisions)) list.add(() => decisionEntry(record));
  return [...blocks, `In all: ${codeSpan(outcomeTotals(decisions.records))}`, list.toString()];
}

function mostImportantFirst({ records, failOn }: RunDecisions): DecisionRecord[] {
  function rank({ outcome }: DecisionRecord): number {
    if (failOn.includes(outcome)) return 0;
    return ROUTINE_OUTCOMES.includes(outcome) ? 2 : 1;
  }
  return records.toSorted((first, second) => rank(first) - rank(second));
}

function decisionEntry(record: DecisionRecord): string {
  const decider = codeSpan(deciderText(record));
  const subject = codeSpan(record.subject || record.event);
  const details = explanations(record).map((text) => `  - ${codeSpan(text)}`);
  return [`${codeSpan(record.outcome)} by ${decider}: ${subject}`, ...details].join("\n");
}
