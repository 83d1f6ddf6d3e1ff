import type { RunStatus } from "@codex-kit/protocol";
import type { Report } from "./format.js";

const EXIT_BY_STATUS: Record<RunStatus, number> = { completed: 0, failed: 1, incomplete: 2 };
export const EXIT_UNREADABLE = 3;
const EXIT_CONDITION_HOLDS = 4;

export function exitCodeOf({ run, problemCount, verdict }: Report, wantsAnswer: boolean): number {
  if (run.status !== "completed") return EXIT_BY_STATUS[run.status];

  const mayHaveLostAnswer = run.result === "" && problemCount > 0;
  if (wantsAnswer && mayHaveLostAnswer) return EXIT_UNREADABLE;
  if (verdict.failures.length > 0) return EXIT_CONDITION_HOLDS;
  return verdict.doubts.length > 0 ? EXIT_UNREADABLE : EXIT_BY_STATUS.completed;
}
