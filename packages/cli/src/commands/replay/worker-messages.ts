import type { SessionShell } from "@codex-kit/protocol/sessions";
import type { Outcome } from "./outcome.js";

/** One call of the hook. */
export interface Question {
  /** The text that Codex would have sent on stdin. */
  input: string;
  /** The folder in which Codex would have run the hook. */
  folder: string | undefined;
  /** The language of the call's command, if it has one. */
  shell: SessionShell | undefined;
  /** When the call was made, in milliseconds since 1970. */
  time: number | undefined;
  /** The folder in which the call's command ran, which an older Codex leaves out of the input. */
  workdir: string | undefined;
}

/** What the command sends to the worker. */
export interface WorkerTask {
  /** What reasons call the hook. */
  name: string;
  /** In milliseconds. Without it, the hook gets what it would get under Codex. */
  deadline: number | undefined;
  questions: Question[];
}

/** What the worker sends back. */
export type WorkerMessage =
  { kind: "ready" } | { kind: "outcome"; outcome: Outcome } | { kind: "exiting"; printed: string };
