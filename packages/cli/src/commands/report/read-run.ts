import type { RunWithSession } from "@codex-kit/protocol/node";

/** What reading the stream and its session found. */
export interface ReadRun {
  run: RunWithSession;
  /** How many lines could not be read. `run.problems` may list only the first of them. */
  problemCount: number;
  /** Whether the input had no event and no other line. */
  isEmpty: boolean;
  /** How many commands, patches and MCP calls the stream shows. */
  callCount: number;
  /** How many of them the stream shows as declined. */
  declinedCount: number;
  hasSubagents: boolean;
  /** The files that the stream shows as changed, which are those of patches. */
  patchedFiles: Set<string>;
}
