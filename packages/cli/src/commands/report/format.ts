import type { RunOptions } from "@codex-kit/protocol";
import type { RunChanges } from "./changes.js";
import type { RunDecisions } from "./decisions.js";
import type { ReadRun } from "./read-run.js";

/** All that is known of a run. Nothing in it is masked yet. */
export interface Findings extends ReadRun {
  decisions: RunDecisions;
  changes: RunChanges;
  /** The end of Codex's stderr, if the run is incomplete and `--stderr` names its file. */
  codexErrors: string;
}

/** What `--fail-on` makes of a run. */
export interface Verdict {
  /** The conditions that were asked for. */
  conditions: string[];
  /** Those that hold, such as "2 denied". */
  failures: string[];
  /** Why others cannot be checked, as sentences. */
  doubts: string[];
}

export interface Report extends Findings {
  verdict: Verdict;
}

/** One way to print a run. Its listeners hear the stream as it comes. */
export interface ReportFormat extends Pick<RunOptions, "onEvent" | "onNotice"> {
  /** Set by a format that needs every item at the end, and so the whole run in memory. */
  keepHistory?: true;
  finish(report: Report): Promise<void> | void;
}
