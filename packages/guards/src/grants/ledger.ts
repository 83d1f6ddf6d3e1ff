// The codes that a session was given, the user's grants, and their uses. It is a stored format.
import { Journal, stateFolder } from "@codex-kit/hooks/internal";

/** How long a code can be answered, and how long the grant for one call then lasts. */
export const VALID_MINUTES = 30;

/** A guard denied a call, and gave this code for it. */
export interface Offer {
  code: string;
  digest: string;
  /** The call as the deny quoted it. */
  quotation: string;
  /** The rules that denied it. */
  rules: string[];
}

/** `time` is in milliseconds since 1970. */
type Line = { time: number; digest: string } & (
  | ({ type: "offered" } & Offer)
  | { type: "granted"; liftedRules: string[] }
  | { type: "claimed"; toolUseId: string }
);

/** The grants of one session and its subagents. All guards share them. */
export class Ledger {
  readonly #journal: Journal<Line>;

  constructor(sessionId: string) {
    this.#journal = new Journal(stateFolder("grants"), sessionId);
  }

  offer(offer: Offer): void {
    this.#journal.add({ type: "offered", time: Date.now(), ...offer });
  }

  /** The offers that the user can still answer: recent ones, whose call has not run since. */
  openOffers(): Offer[] {
    let open: Offer[] = [];
    for (const line of this.#journal.read()) {
      if (line.type === "offered" && isRecent(line)) open.push(line);
      if (line.type === "claimed") open = open.filter(({ digest }) => digest !== line.digest);
    }
    return open;
  }

  /** Lets the call pass once, and lifts these rules for the rest of the session. */
  grant(digest: string, liftedRules: string[]): void {
    this.#journal.add({ type: "granted", time: Date.now(), digest, liftedRules });
  }

  liftedRules(): string[] {
    return this.#journal
      .read()
      .flatMap((line) => (line.type === "granted" ? line.liftedRules : []));
  }

  /**
   * Uses up the call's grant, and returns whether it was this call that got it. The first claim in
   * the file wins, so of two racing calls only one does, and every guard agrees on which.
   */
  claim(digest: string, toolUseId: string): boolean {
    const { grant, winner } = this.#lastGrant(digest);
    if (!grant || !isRecent(grant)) return false;
    if (winner !== undefined) return winner === toolUseId;
    this.#journal.add({ type: "claimed", time: Date.now(), digest, toolUseId });
    return this.#lastGrant(digest).winner === toolUseId;
  }

  /** Whether the call with this id has got a grant. */
  wasGranted(toolUseId: string): boolean {
    const claims = this.#journal.read(JSON.stringify(toolUseId));
    return claims.some(({ digest }) => this.#lastGrant(digest).winner === toolUseId);
  }

  #lastGrant(digest: string): { grant?: Line; winner?: string } {
    const lines = this.#journal.read(digest).filter((line) => line.digest === digest);
    const position = lines.findLastIndex(({ type }) => type === "granted");
    if (position === -1) return {};
    const firstClaim = lines.slice(position).find((line) => line.type === "claimed");
    return { grant: lines[position], winner: firstClaim?.toolUseId };
  }
}

function isRecent({ time }: Line): boolean {
  return Date.now() - time <= VALID_MINUTES * 60_000;
}
