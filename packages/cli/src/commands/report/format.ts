import type { QueryResult, RunOptions } from "@codex-kit/protocol";
import type { RunDecisions } from "./decisions.js";

/** What is known once the whole stream and the decision log have been read. */
export interface Report {
  run: QueryResult;
  /** How many lines could not be read. `run.problems` may list only the first of them. */
  problemCount: number;
  /** Whether the input had no event and no other line. */
  isEmpty: boolean;
  decisions: RunDecisions;
}

/** One way to print a run. Its listeners hear the stream as it comes. */
export interface ReportFormat extends Pick<RunOptions, "onEvent" | "onNotice"> {
  /** Set by a format that needs every item at the end, and so the whole run in memory. */
  keepHistory?: true;
  finish(report: Report): Promise<void> | void;
}
