import type { DecisionRecord } from "@codex-kit/hooks/decisions";

/** How often one rule of one hook came to one outcome. */
export interface RuleTotal extends Pick<DecisionRecord, "hook" | "rule" | "outcome"> {
  count: number;
  /** The subject of the newest such record, or else its reason. */
  latest: string | undefined;
}

export class Totals {
  readonly #totals = new Map<string, RuleTotal>();

  add({ hook, rule, outcome, subject, reason }: DecisionRecord): void {
    const key = `${hook}\0${rule}\0${outcome}`;
    const count = (this.#totals.get(key)?.count ?? 0) + 1;
    this.#totals.set(key, { hook, rule, outcome, count, latest: subject ?? reason });
  }

  /** The most frequent comes first. */
  byRule(): RuleTotal[] {
    return [...this.#totals.values()].sort((first, second) => second.count - first.count);
  }
}
