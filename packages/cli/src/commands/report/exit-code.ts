import type { RunStatus } from "@codex-kit/protocol";
import type { Report } from "./format.js";

const EXIT_BY_STATUS: Record<RunStatus, number> = { completed: 0, failed: 1, incomplete: 2 };
export const EXIT_UNREADABLE = 3;
const EXIT_FAILING_DECISION = 4;

export function exitCodeOf({ run, problemCount, decisions }: Report, wantsAnswer: boolean): number {
  const hasFailOn = decisions.failOn.length > 0;
  if (hasFailOn && decisions.logFault) return EXIT_UNREADABLE;
  if (run.status !== "completed") return EXIT_BY_STATUS[run.status];

  const mayHaveLostAnswer = run.result === "" && problemCount > 0;
  if (wantsAnswer && mayHaveLostAnswer) return EXIT_UNREADABLE;
  // With no thread id, finding no decisions proves nothing.
  if (hasFailOn && run.threadId === undefined) return EXIT_UNREADABLE;
  if (decisions.failing.length > 0) return EXIT_FAILING_DECISION;
  return EXIT_BY_STATUS.completed;
}
