import { classifyFailure } from "./failure.js";
import type { Notice, QueryResult, Turn } from "./query-result.js";
import type { JsonLineEvent, LineProblem, ThreadItem, TokenUsage } from "./types.js";
import { accountTurn } from "./usage.js";

interface TrackedItem {
  item: ThreadItem;
  completed: boolean;
}

/** Folds events into a QueryResult. */
export class Summary {
  readonly #events: JsonLineEvent[] = [];
  readonly #problems: LineProblem[] = [];
  readonly #notices: Notice[] = [];
  readonly #turns: Turn[] = [];
  readonly #items: TrackedItem[] = [];
  /** Cleared with each process, since ids restart at item_0. */
  readonly #itemsById = new Map<string, TrackedItem>();
  readonly #totals = new Map<string | undefined, TokenUsage>();
  readonly #previousUsage: TokenUsage | undefined;
  #threadId: string | undefined;
  /** A process's start already opens its turn, so that a run that dies there is not hidden by an earlier success. */
  #awaitingTurnStart = false;

  constructor(previousUsage: TokenUsage | undefined) {
    this.#previousUsage = previousUsage;
  }

  addEvent(event: JsonLineEvent): void {
    this.#events.push(event);
    switch (event.type) {
      case "thread.started":
        this.#threadId = event.thread_id;
        this.#itemsById.clear();
        this.#startTurn();
        this.#awaitingTurnStart = true;
        break;
      case "turn.started":
        if (!this.#awaitingTurnStart) this.#startTurn();
        this.#awaitingTurnStart = false;
        break;
      case "turn.completed":
        this.#complete(event.usage);
        break;
      case "turn.failed":
        this.#fail(event.error.message);
        break;
      case "error":
        this.#notices.push({
          kind: event.message.startsWith("Reconnecting") ? "retry" : "error",
          message: event.message,
        });
        break;
      case "item.started":
      case "item.updated":
      case "item.completed":
        this.#track(event.item, event.type);
    }
  }

  addProblem(problem: LineProblem): void {
    this.#problems.push(problem);
    // An unreadable line may count against a run, never for it.
    if (problem.eventType === "turn.failed") this.#fail(problem.text);
    else if (problem.cause === "cut_short" || /^(turn|thread)\./.test(problem.eventType ?? ""))
      this.#openTurn();
    // The message before a lost one is not the answer.
    const turn = this.#turns.at(-1);
    if (turn?.status === "incomplete" && problem.text.includes('"agent_message"')) turn.result = "";
  }

  result(): QueryResult {
    const last = this.#turns.at(-1);
    const usage = this.#total();
    const items = this.#items.map(({ item }) => item);
    return {
      status: last?.status ?? "incomplete",
      result: last?.result ?? "",
      messages: items.flatMap((item) => (item.type === "agent_message" ? [item.text] : [])),
      ...(this.#threadId !== undefined && { threadId: this.#threadId }),
      ...(usage && { usage }),
      ...(last?.failure && { failure: last.failure }),
      turns: this.#turns,
      items,
      commands: items.filter((item) => item.type === "command_execution"),
      fileChanges: items.filter((item) => item.type === "file_change"),
      unfinished: this.#items.filter(isUnfinished).map(({ item }) => item),
      events: this.#events,
      notices: this.#notices,
      problems: this.#problems,
    };
  }

  #total(): TokenUsage | undefined {
    const isFirstThread = this.#threadId === this.#turns[0]?.threadId;
    return this.#totals.get(this.#threadId) ?? (isFirstThread ? this.#previousUsage : undefined);
  }

  #startTurn(): Turn {
    const turn: Turn = {
      status: "incomplete",
      result: "",
      ...(this.#threadId !== undefined && { threadId: this.#threadId }),
    };
    this.#turns.push(turn);
    return turn;
  }

  #openTurn(): Turn {
    const last = this.#turns.at(-1);
    return last?.status === "incomplete" ? last : this.#startTurn();
  }

  #endTurn(status: Turn["status"]): Turn {
    this.#awaitingTurnStart = false;
    return Object.assign(this.#openTurn(), { status });
  }

  #complete(reported: TokenUsage | undefined): void {
    const turn = this.#endTurn("completed");
    if (!reported || Object.keys(reported).length === 0) return;
    const { share, total } = accountTurn(reported, this.#total());
    turn.usage = share;
    this.#totals.set(this.#threadId, total);
  }

  #fail(message: string): void {
    this.#endTurn("failed").failure = classifyFailure(message);
    // Codex announces a failure with an error event of the same text.
    if (this.#notices.at(-1)?.message === message) this.#notices.pop();
  }

  #track(item: ThreadItem, eventType: string): void {
    const key = `${item.type} ${item.id}`;
    const state = { item, completed: eventType === "item.completed" };
    const known = this.#itemsById.get(key);
    // Only an open item moves on: a finished one's id may be used again.
    if (known && !known.completed) Object.assign(known, state);
    else {
      this.#itemsById.set(key, state);
      this.#items.push(state);
    }
    if (!state.completed) return;
    if (item.type === "error") this.#notices.push({ kind: "warning", message: item.message });
    if (item.type === "agent_message") (this.#turns.at(-1) ?? this.#startTurn()).result = item.text;
  }
}

function isUnfinished({ item, completed }: TrackedItem): boolean {
  if (!completed || ("status" in item && item.status === "in_progress")) return true;
  return item.type === "command_execution" && item.status === "completed" && item.exit_code == null;
}
