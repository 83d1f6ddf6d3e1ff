import { basename } from "node:path";
import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import { findCheckout } from "../../git.js";
import { localSecond } from "../../local-time.js";
import { print } from "../../terminal.js";
import { table } from "../../text/layout.js";
import { codeSpan, markdownTable } from "../../text/markdown.js";
import type { Mask } from "../../text/mask.js";
import { count } from "../../text/phrases.js";
import { oneLine } from "../../text/printable.js";
import { brief } from "../sessions/wording.js";
import { CallCounts } from "./call-counts.js";
import type { Friction, RuleTotal, Summary } from "./totals.js";

const RECENT_RECORDS = 20;
const SHOWN_CHARACTERS = 120;

export interface ListingOptions {
  logs: string[];
  /** The projects that were asked for. Unless there is exactly one, each line names its own. */
  projects: string[];
  markdown: boolean;
  mask: Mask;
}

/** Prints the newest records, and then the totals of all, as text or as Markdown. */
export class RecentListing {
  readonly #options: ListingOptions;
  readonly #recent: DecisionRecord[] = [];
  readonly #calls = new CallCounts();

  constructor(options: ListingOptions) {
    this.#options = options;
  }

  add(record: DecisionRecord): void {
    this.#calls.add(record);
    this.#recent.push(record);
    if (this.#recent.length > RECENT_RECORDS) this.#recent.shift();
  }

  finish(summary: Summary): void {
    if (summary.totals.length === 0) this.#printNothingFound();
    else this.#printTables(summary);
    if (summary.skipped > 0) print(`Skipped ${count(summary.skipped, "damaged line")} in the log.`);
  }

  #printNothingFound(): void {
    const { logs, projects } = this.#options;
    print(`No decision matches${this.#place()}. The log is in ${this.#folderNames(logs)}.`);
    if (projects.length > 0) {
      print("--all shows every project. A call with no opinion leaves no record.");
    }
  }

  #printTables({ totals, rules }: Summary): void {
    const total = totals.reduce((sum, { count }) => sum + count, 0);
    const isCut = total > this.#recent.length;
    const which = isCut ? `The last ${this.#recent.length} of ${total} decisions` : "Decisions";
    this.#printTable(which + this.#place(), this.#recordRows());
    if (rules.length > 0) {
      print("");
      this.#printTable("Denies, and how often the user overruled them", frictionRows(rules));
    }
    print("");
    this.#printTable("Totals by rule, each with its latest call", totalRows(totals));
    print(...advice(this.#calls));
  }

  /** The first row names the columns. */
  #printTable(title: string, rows: string[][]): void {
    if (this.#options.markdown) print(`### ${title}`, "", markdownTable(rows));
    else print(`${title}:`, ...table(rows));
  }

  #recordRows(): string[][] {
    const { projects, mask } = this.#options;
    const ifSeveralProjects = (cell: string): string[] => (projects.length === 1 ? [] : [cell]);
    const rows = this.#recent.map((stored) => {
      const record = mask.record(stored);
      const { time, outcome, hook, rule = "-" } = record;
      const project = ifSeveralProjects(projectName(record));
      return [localSecond(time), ...project, outcome, hook, rule, callText(record)];
    });
    return [["Time", ...ifSeveralProjects("Project"), "Outcome", "Hook", "Rule", "Call"], ...rows];
  }

  #place(): string {
    const { projects } = this.#options;
    return projects.length > 0 ? ` in ${this.#folderNames(projects)}` : "";
  }

  #folderNames(folders: string[]): string {
    return folders.map(this.#options.markdown ? codeSpan : oneLine).join(", ");
  }
}

/** The name of the repository, which a worktree or a subfolder of it shares. */
function projectName({ sessionCwd, cwd }: DecisionRecord): string {
  const folder = sessionCwd ?? cwd;
  if (folder === undefined) return "-";
  const checkout = findCheckout(folder);
  return basename(checkout?.mainRoot ?? checkout?.root ?? folder);
}

function callText({ subject, reason, error, save }: DecisionRecord): string {
  const parts = [brief(subject ?? reason ?? "", SHOWN_CHARACTERS)];
  if (error) parts.push(`(the hook broke: ${brief(error, SHOWN_CHARACTERS)})`);
  if (save) parts.push(`(codex-kit undo ${save})`);
  return parts.join(" ");
}

function totalRows(totals: RuleTotal[]): string[][] {
  const rows = totals.map(({ count: times, outcome, hook, rule = "-", latest = "" }) => {
    return [String(times), outcome, hook, rule, brief(latest, SHOWN_CHARACTERS)];
  });
  return [["Count", "Outcome", "Hook", "Rule", "Call"], ...rows];
}

function frictionRows(rules: Friction[]): string[][] {
  const rows = rules.map(({ rule, denied, overruled }) => [
    rule,
    String(denied),
    String(overruled),
  ]);
  return [["Rule", "Denied", "Overruled"], ...rows];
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
