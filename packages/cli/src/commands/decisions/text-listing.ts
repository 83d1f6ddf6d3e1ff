import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import { localSecond } from "../../local-time.js";
import { print } from "../../terminal.js";
import { table } from "../../text/layout.js";
import { count } from "../../text/phrases.js";
import { oneLine } from "../../text/printable.js";
import { CallCounts } from "./call-counts.js";
import type { RuleTotal } from "./totals.js";

const RECENT_RECORDS = 20;
const SHOWN_CHARACTERS = 120;

/** Prints the newest records, and then the totals of all. */
export class TextListing {
  readonly #folder: string;
  readonly #project: string | undefined;
  readonly #recent: DecisionRecord[] = [];
  readonly #calls = new CallCounts();

  constructor(folder: string, project: string | undefined) {
    this.#folder = folder;
    this.#project = project;
  }

  add(record: DecisionRecord): void {
    this.#calls.add(record);
    this.#recent.push(record);
    if (this.#recent.length > RECENT_RECORDS) this.#recent.shift();
  }

  finish(totals: RuleTotal[], skipped: number): void {
    if (totals.length === 0) this.#printNothingFound();
    else this.#printRecords(totals);
    if (skipped > 0) print(`Skipped ${count(skipped, "damaged line")} in the log.`);
  }

  #printNothingFound(): void {
    print(oneLine(`No decision matches${this.#place()}. The log is in ${this.#folder}.`));
    if (this.#project) print("--all shows every project. A call with no opinion leaves no record.");
  }

  #printRecords(totals: RuleTotal[]): void {
    const total = sumOf(totals);
    const isCut = total > this.#recent.length;
    const which = isCut ? `The last ${this.#recent.length} of ${total} decisions` : "Decisions";
    print(oneLine(`${which}${this.#place()}:`), ...table(this.#recent.map(recordRow)));
    print("", "Totals by rule, each with its latest call:", ...table(totals.map(totalRow)));
    print(...advice(this.#calls));
  }

  #place(): string {
    return this.#project ? ` in ${this.#project}` : "";
  }
}

function recordRow(record: DecisionRecord): string[] {
  const { time, outcome, hook, rule = "-", subject, reason, error } = record;
  const about = shorten(subject ?? reason ?? "");
  const text = error ? `${about} (the hook broke: ${shorten(error)})` : about;
  return [localSecond(time), outcome, hook, rule, text];
}

function totalRow({ count: times, outcome, hook, rule = "-", latest = "" }: RuleTotal): string[] {
  return [String(times), outcome, hook, rule, shorten(latest)];
}

/** Says what a stricter guard would have changed. */
function advice(calls: CallCounts): string[] {
  const lines: string[] = [];
  if (calls.of("would-deny") > 0) {
    lines.push(
      `Without observe mode, ${count(calls.of("would-deny"), "call")} would have been denied.`,
      "--outcome would-deny lists them. If none of them should have run, switch the guard on.",
    );
  }
  if (calls.of("unchecked") > 0) {
    const unchecked = count(calls.of("unchecked"), "call");
    lines.push(`${unchecked} could not be checked. A guard with strict: true denies such calls.`);
  }
  return lines.length > 0 ? ["", ...lines] : [];
}

function sumOf(totals: RuleTotal[]): number {
  return totals.reduce((sum, total) => sum + total.count, 0);
}

function shorten(text: string): string {
  if (text.length <= SHOWN_CHARACTERS) return text;
  return `${text.slice(0, SHOWN_CHARACTERS - 1).toWellFormed()}…`;
}
