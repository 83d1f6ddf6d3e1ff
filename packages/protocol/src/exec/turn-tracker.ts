import { classifyFailure } from "./failure.js";
import type { Turn } from "./query-result.js";
import type { TokenUsage } from "./types.js";
import { accountTurn } from "./usage.js";

/** Follows the turns of a stream: how each ended, its last message, and the tokens that it used. */
export class TurnTracker {
  readonly turns: Turn[] = [];
  readonly #keepsEarlierTurns: boolean;
  readonly #previousUsage: TokenUsage | undefined;
  readonly #totalsByThread = new Map<string | undefined, TokenUsage>();
  #threadId: string | undefined;
  /** The caller's `previousUsage` belongs to the thread of this turn. */
  #firstTurn: Turn | undefined;
  #awaitingTurnStart = false;

  constructor(previousUsage: TokenUsage | undefined, keepsEarlierTurns: boolean) {
    this.#previousUsage = previousUsage;
    this.#keepsEarlierTurns = keepsEarlierTurns;
  }

  get threadId(): string | undefined {
    return this.#threadId;
  }

  /** The running total of the current thread. */
  get usage(): TokenUsage | undefined {
    const total = this.#totalsByThread.get(this.#threadId);
    if (total) return total;
    const isFirstThread = this.#threadId === this.#firstTurn?.threadId;
    return isFirstThread ? this.#previousUsage : undefined;
  }

  /** Opens a turn at once, so that an earlier success cannot hide a run that dies at its start. */
  startThread(threadId: string): void {
    this.#threadId = threadId;
    this.#addTurn();
    this.#awaitingTurnStart = true;
  }

  startTurn(): void {
    if (!this.#awaitingTurnStart) this.#addTurn();
    this.#awaitingTurnStart = false;
  }

  /** Returns the turn in progress, and opens one if the last turn has ended. */
  ensureOpenTurn(): Turn {
    const lastTurn = this.turns.at(-1);
    if (lastTurn?.status === "incomplete") return lastTurn;
    return this.#addTurn();
  }

  setLastMessage(text: string): void {
    const turn = this.turns.at(-1) ?? this.#addTurn();
    turn.result = text;
  }

  /** When a message cannot be read, the one before it must not pass for the answer. */
  forgetLastMessage(): void {
    const lastTurn = this.turns.at(-1);
    if (lastTurn?.status === "incomplete") lastTurn.result = "";
  }

  completeTurn(reported: TokenUsage | undefined): void {
    const turn = this.#endTurn("completed");
    if (!reported || Object.keys(reported).length === 0) return;

    const { share, total } = accountTurn(reported, this.usage);
    turn.usage = share;
    this.#totalsByThread.set(this.#threadId, total);
  }

  failTurn(message: string): void {
    const turn = this.#endTurn("failed");
    turn.failure = classifyFailure(message);
  }

  #addTurn(): Turn {
    const turn: Turn = { status: "incomplete", result: "" };
    if (this.#threadId !== undefined) turn.threadId = this.#threadId;

    if (!this.#keepsEarlierTurns) this.turns.pop();
    this.turns.push(turn);
    this.#firstTurn ??= turn;
    return turn;
  }

  #endTurn(status: Turn["status"]): Turn {
    this.#awaitingTurnStart = false;
    const turn = this.ensureOpenTurn();
    turn.status = status;
    return turn;
  }
}
