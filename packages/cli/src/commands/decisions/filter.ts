import { sep } from "node:path";
import type { DecisionOutcome, DecisionRecord } from "@codex-kit/hooks/decisions";
import { realPathOf } from "@codex-kit/protocol/internal";

export interface FilterOptions {
  /** The project's root. */
  project: string | undefined;
  /** A session's id, or its start. */
  session: string | undefined;
  outcomes: DecisionOutcome[] | undefined;
}

/** A test for the records that the flags ask for. */
export function recordFilter(options: FilterOptions): (record: DecisionRecord) => boolean {
  const { project, outcomes } = options;
  const session = options.session?.toLowerCase();
  // Recorded folders are absolute and normalised, so comparing text is exact. It is also much
  // quicker than resolving paths, which counts in a log of a million records.
  const roots = project ? [project, realPathOf(project)].map(withFinalSeparator) : [];
  const isInProject = (folder: string | undefined): boolean =>
    folder !== undefined && roots.some((root) => withFinalSeparator(folder).startsWith(root));

  return (record) => {
    if (outcomes && !outcomes.includes(record.outcome)) return false;
    if (session && !record.sessionId?.toLowerCase().startsWith(session)) return false;
    return !project || isInProject(record.sessionCwd) || isInProject(record.cwd);
  };
}

function withFinalSeparator(folder: string): string {
  return folder.endsWith(sep) ? folder : folder + sep;
}
