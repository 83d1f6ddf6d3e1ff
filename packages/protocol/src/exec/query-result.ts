import type { TurnFailure } from "./failure.js";
import type {
  CommandExecution,
  FileChange,
  JsonLineEvent,
  LineProblem,
  ThreadItem,
  TokenUsage,
} from "./types.js";

/** `incomplete` means that no terminal event came: Codex was interrupted, or the stream was cut. */
export type RunStatus = "completed" | "failed" | "incomplete";

/** One prompt and the work that followed. */
export interface Turn {
  status: RunStatus;
  /** The turn's last agent message, or "". */
  result: string;
  threadId?: string;
  /** This turn's share. It includes earlier turns of the thread that reported nothing, such as failed ones. */
  usage?: TokenUsage;
  failure?: TurnFailure;
}

/** Something that Codex said beside the work. It does not mean that the turn failed. */
export interface Notice {
  kind: "retry" | "warning" | "error";
  message: string;
}

/** What a `codex exec --json` stream adds up to. */
export interface QueryResult {
  /** Of the last turn. */
  status: RunStatus;
  /** The last turn's last agent message, or "". A failed turn can have one too, so check `status`. */
  result: string;
  /** Every agent message. */
  messages: string[];
  threadId?: string;
  /** The thread's running total. Absent when unknown. */
  usage?: TokenUsage;
  /** Present when the last turn failed. */
  failure?: TurnFailure;
  turns: Turn[];
  /** One entry an item, in its last state. */
  items: ThreadItem[];
  commands: CommandExecution[];
  fileChanges: FileChange[];
  /** Items that never completed, and commands called completed that have no exit code. */
  unfinished: ThreadItem[];
  events: JsonLineEvent[];
  notices: Notice[];
  problems: LineProblem[];
}
