import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import { print } from "../../terminal.js";
import type { Mask } from "../../text/mask.js";
import type { Summary } from "./totals.js";

const RECORDS_PER_WRITE = 500;

/** Prints `{ decisions, totals, rules, skipped }`. Records are printed as they come, and are not kept. */
export class JsonListing {
  #lines: string[] = ['{"decisions": ['];
  /** A record waits for the next one, which tells whether a comma must follow it. */
  #waiting: string | undefined;
  readonly #mask: Mask;

  constructor(mask: Mask) {
    this.#mask = mask;
  }

  add(record: DecisionRecord): void {
    if (this.#waiting) this.#lines.push(`${this.#waiting},`);
    this.#waiting = JSON.stringify(this.#mask.record(record));
    if (this.#lines.length >= RECORDS_PER_WRITE) this.#flush();
  }

  finish({ totals, rules, skipped }: Summary): void {
    if (this.#waiting) this.#lines.push(this.#waiting);
    this.#lines.push(`], "totals": ${JSON.stringify(totals)},`);
    this.#lines.push(`"rules": ${JSON.stringify(rules)}, "skipped": ${skipped}}`);
    this.#flush();
  }

  #flush(): void {
    print(this.#lines.join("\n"));
    this.#lines = [];
  }
}
