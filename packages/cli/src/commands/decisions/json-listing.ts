import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import { print } from "../../terminal.js";
import type { RuleTotal } from "./totals.js";

const RECORDS_PER_WRITE = 500;

/** Prints `{ decisions, totals, skipped }`. Records are printed as they come, and are not kept. */
export class JsonListing {
  #lines: string[] = ['{"decisions": ['];
  /** A record waits for the next one, which tells whether a comma must follow it. */
  #waiting: string | undefined;

  add(record: DecisionRecord): void {
    if (this.#waiting) this.#lines.push(`${this.#waiting},`);
    this.#waiting = JSON.stringify(record);
    if (this.#lines.length >= RECORDS_PER_WRITE) this.#flush();
  }

  finish(totals: RuleTotal[], skipped: number): void {
    if (this.#waiting) this.#lines.push(this.#waiting);
    this.#lines.push(`], "totals": ${JSON.stringify(totals)}, "skipped": ${skipped}}`);
    this.#flush();
  }

  #flush(): void {
    print(this.#lines.join("\n"));
    this.#lines = [];
  }
}
