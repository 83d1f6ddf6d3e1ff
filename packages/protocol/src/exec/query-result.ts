import type { TurnFailure } from "./failure.js";
import type {
  CommandExecution,
  FileChange,
  JsonLineEvent,
  LineProblem,
  Notice,
  ThreadItem,
  TokenUsage,
} from "./types.js";

/** How a turn ended. `incomplete` means that Codex was interrupted or that the stream was cut. */
export type RunStatus = "completed" | "failed" | "incomplete";

/** One prompt and the work that followed. */
export interface Turn {
  status: RunStatus;
  /** The turn's last agent message, or "". */
  result: string;
  threadId?: string;
  /**
   * This turn's share of the tokens. It includes those of earlier turns that reported none, such as
   * failed turns.
   */
  usage?: TokenUsage;
  failure?: TurnFailure;
}

/** What a `codex exec --json` stream adds up to. */
export interface QueryResult {
  /** How the last turn ended. */
  status: RunStatus;
  /** The last turn's last message, or "". A failed turn can have one too, so check `status`. */
  result: string;
  /** Every agent message. */
  messages: string[];
  threadId?: string;
  /** The thread's running total. Absent when unknown. */
  usage?: TokenUsage;
  /** Present when the last turn failed. */
  failure?: TurnFailure;
  turns: Turn[];
  /** One entry for each item, in its last state. */
  items: ThreadItem[];
  commands: CommandExecution[];
  fileChanges: FileChange[];
  /** Items that never completed, and commands called completed that have no exit code. */
  unfinished: ThreadItem[];
  events: JsonLineEvent[];
  notices: Notice[];
  problems: LineProblem[];
}
