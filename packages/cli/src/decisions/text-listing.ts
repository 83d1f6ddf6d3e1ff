import type { DecisionOutcome, DecisionRecord } from "@codex-kit/hooks/decisions";
import { count, oneLine, print, table } from "../terminal.js";
import type { RuleTotal } from "./totals.js";

const RECENT_RECORDS = 20;
const SHOWN_CHARACTERS = 120;

/** Prints the newest records, and then the totals of all. */
export class TextListing {
  readonly #folder: string;
  readonly #project: string | undefined;
  readonly #recent: DecisionRecord[] = [];

  constructor(folder: string, project: string | undefined) {
    this.#folder = folder;
    this.#project = project;
  }

  add(record: DecisionRecord): void {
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
    print(...observeAdvice(totals));
  }

  #place(): string {
    return this.#project ? ` in ${this.#project}` : "";
  }
}

function recordRow(record: DecisionRecord): string[] {
  const { time, outcome, hook, rule = "-", subject, reason, error } = record;
  const about = shorten(subject ?? reason ?? "");
  const text = error ? `${about} (the hook broke: ${shorten(error)})` : about;
  return [localTime(time), outcome, hook, rule, text];
}

function totalRow({ count: times, outcome, hook, rule = "-", latest = "" }: RuleTotal): string[] {
  return [String(times), outcome, hook, rule, shorten(latest)];
}

/** Says what switching a guard on would change, if one ran in observe mode. */
function observeAdvice(totals: RuleTotal[]): string[] {
  const timesOf = (outcome: DecisionOutcome): number =>
    sumOf(totals.filter((total) => total.outcome === outcome));
  const advice: string[] = [];
  if (timesOf("would-deny") > 0) {
    advice.push(
      `Without observe mode, rules would have denied ${count(timesOf("would-deny"), "time")}.`,
      "Read them with --outcome would-deny. If each was a mistake, the guard can be switched on.",
    );
  }
  if (timesOf("unchecked") > 0) {
    const calls = count(timesOf("unchecked"), "call");
    advice.push(`${calls} could not be checked. A guard with strict: true denies such calls.`);
  }
  return advice.length > 0 ? ["", ...advice] : [];
}

function sumOf(totals: RuleTotal[]): number {
  return totals.reduce((sum, total) => sum + total.count, 0);
}

function shorten(text: string): string {
  if (text.length <= SHOWN_CHARACTERS) return text;
  return `${text.slice(0, SHOWN_CHARACTERS - 1).toWellFormed()}…`;
}

/** Swedish is the locale that writes a time as 2026-03-01 14:00:00. */
function localTime(time: string): string {
  return new Date(time).toLocaleString("sv-SE");
}
