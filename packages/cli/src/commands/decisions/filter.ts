import type { DecisionOutcome, DecisionRecord } from "@codex-kit/hooks/decisions";
import { codexHome, projectTest } from "@codex-kit/protocol/internal";

/** An empty list lets every record pass. */
export interface FilterOptions {
  /** Each also stands for the same folder in the other worktrees of its repository. */
  projects: string[];
  /** A session's id, or its start. */
  session: string | undefined;
  outcomes: DecisionOutcome[];
  /** Ids of rules. One that ends in `*` stands for all that start so. */
  rules: string[];
}

/** A test for the records that the flags ask for. */
export function recordFilter(options: FilterOptions): (record: DecisionRecord) => boolean {
  const { projects, outcomes } = options;
  const session = options.session?.toLowerCase();
  const rules = options.rules.map((rule) => rule.toLowerCase());
  const projectTests = projects.map((project) => projectTest(project, codexHome()));

  return (record) => {
    if (outcomes.length > 0 && !outcomes.includes(record.outcome)) return false;
    if (session && !record.sessionId?.toLowerCase().startsWith(session)) return false;
    if (rules.length > 0 && !rules.some((rule) => isByRule(record, rule))) return false;
    if (projects.length === 0) return true;
    return projectTests.some(
      (isInProject) => isInProject(record.sessionCwd) || isInProject(record.cwd),
    );
  };
}

/** A hook that names no rule goes by its own name. */
function isByRule({ rule, hook }: DecisionRecord, wanted: string): boolean {
  const id = (rule ?? hook).toLowerCase();
  return id === wanted || (wanted.endsWith("*") && id.startsWith(wanted.slice(0, -1)));
}
