import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import type { Mask } from "../../text/mask.js";

/** How often one rule of one hook came to one outcome. */
export interface RuleTotal extends Pick<DecisionRecord, "hook" | "rule" | "outcome"> {
  count: number;
  /** The subject of the newest such record, or else its reason. */
  latest: string | undefined;
}

/** How often a rule got in the way, and how often the user then let the call through. */
export interface Friction {
  /** The rule's id or, for a hook that names no rule, the hook's name. */
  rule: string;
  denied: number;
  overruled: number;
}

/** What a listing prints after its records. Each list has its most frequent entry first. */
export interface Summary {
  totals: RuleTotal[];
  rules: Friction[];
  /** How many lines of the log were damaged. */
  skipped: number;
}

export class Totals {
  readonly #totals = new Map<string, { count: number; latest: DecisionRecord }>();

  add(record: DecisionRecord): void {
    const key = `${record.hook}\0${record.rule}\0${record.outcome}`;
    const count = (this.#totals.get(key)?.count ?? 0) + 1;
    this.#totals.set(key, { count, latest: record });
  }

  summary(mask: Mask, skipped: number): Summary {
    const totals = [...this.#totals.values()].map(({ count, latest }): RuleTotal => {
      const { hook, rule, outcome, subject, reason } = mask.record(latest);
      return { hook, rule, outcome, count, latest: subject ?? reason };
    });
    totals.sort((first, second) => second.count - first.count);
    return { totals, rules: frictionIn(totals), skipped };
  }
}

function frictionIn(totals: RuleTotal[]): Friction[] {
  const byRule = new Map<string, Friction>();
  for (const { hook, rule = hook, outcome, count } of totals) {
    if (outcome !== "denied" && outcome !== "allowed") continue;
    const friction = byRule.get(rule) ?? { rule, denied: 0, overruled: 0 };
    friction[outcome === "denied" ? "denied" : "overruled"] += count;
    byRule.set(rule, friction);
  }
  return [...byRule.values()].sort((first, second) => second.denied - first.denied);
}
