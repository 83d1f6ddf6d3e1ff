import { ForeignEvents } from "./foreign-events.js";
import { isForeignType, startsForeignEvent } from "./foreign-input.js";
import { ItemTracker } from "./item-tracker.js";
import type { QueryResult } from "./query-result.js";
import { TurnTracker } from "./turn-tracker.js";
import type { JsonLineEvent, LineProblem, Notice, RunOptions, ThreadItem } from "./types.js";

/** How many problems are listed by a reader that promises to use little memory. */
export const KEPT_PROBLEMS = 100;

/** Folds events and problems into a QueryResult, and passes each on to the caller's listeners. */
export class Summary {
  readonly #options: RunOptions;
  readonly #keepsHistory: boolean;
  readonly #turns: TurnTracker;
  readonly #items: ItemTracker;
  readonly #foreignEvents = new ForeignEvents();
  readonly #events: JsonLineEvent[] = [];
  readonly #problems: LineProblem[] = [];
  readonly #notices: Notice[] = [];

  constructor(options: RunOptions) {
    this.#options = options;
    this.#keepsHistory = options.keepHistory ?? true;
    this.#turns = new TurnTracker(options.previousUsage, this.#keepsHistory);
    this.#items = new ItemTracker(this.#keepsHistory);
  }

  get hasFailed(): boolean {
    return this.#turns.turns.at(-1)?.status === "failed";
  }

  addEvent(event: JsonLineEvent): void {
    if (this.#keepsHistory) this.#events.push(event);
    this.#apply(event);
    this.#options.onEvent?.(event);
  }

  addProblem(problem: LineProblem): void {
    if (this.#keepsHistory || this.#problems.length < KEPT_PROBLEMS) this.#problems.push(problem);
    if (!startsForeignEvent(problem.text)) this.#assumeTheWorst(problem);
    this.#options.onProblem?.(problem);
  }

  finish(): QueryResult {
    const foreignNotice = this.#foreignEvents.notice();
    if (foreignNotice) this.#addNotice(foreignNotice);

    const { turns, threadId, usage } = this.#turns;
    const lastTurn = turns.at(-1);
    const items = this.#items.all();
    const messages = items.filter((item) => item.type === "agent_message");
    const run: QueryResult = {
      status: lastTurn?.status ?? "incomplete",
      result: lastTurn?.result ?? "",
      messages: messages.map((message) => message.text),
      turns,
      items,
      commands: items.filter((item) => item.type === "command_execution"),
      fileChanges: items.filter((item) => item.type === "file_change"),
      unfinished: this.#items.unfinished(),
      events: this.#events,
      notices: this.#notices,
      problems: this.#problems,
    };
    if (threadId !== undefined) run.threadId = threadId;
    if (usage) run.usage = usage;
    if (lastTurn?.failure) run.failure = lastTurn.failure;
    return run;
  }

  #apply(event: JsonLineEvent): void {
    switch (event.type) {
      case "thread.started":
        this.#turns.startThread(event.thread_id);
        this.#items.startProcess();
        break;
      case "turn.started":
        this.#turns.startTurn();
        break;
      case "turn.completed":
        this.#turns.completeTurn(event.usage);
        break;
      case "turn.failed":
        this.#failTurn(event.error.message);
        break;
      case "error": {
        const kind = event.message.startsWith("Reconnecting") ? "retry" : "error";
        this.#addNotice({ kind, message: event.message });
        break;
      }
      case "item.started":
      case "item.updated":
        this.#items.update(event.item, false);
        break;
      case "item.completed":
        this.#completeItem(event.item);
        break;
      default:
        if (isForeignType(event.type)) this.#foreignEvents.add(event.type);
    }
  }

  /** A line that cannot be read may count against a run, but never for it. */
  #assumeTheWorst({ cause, eventType = "", text }: LineProblem): void {
    if (eventType === "turn.failed") {
      this.#failTurn(text);
    } else if (cause === "cut_short" || /^(turn|thread)\./.test(eventType)) {
      this.#turns.ensureOpenTurn();
    }
    if (text.includes('"agent_message"')) this.#turns.forgetLastMessage();
  }

  #completeItem(item: ThreadItem): void {
    this.#items.update(item, true);
    if (item.type === "error") this.#addNotice({ kind: "warning", message: item.message });
    if (item.type === "agent_message") this.#turns.setLastMessage(item.text);
  }

  #failTurn(message: string): void {
    this.#turns.failTurn(message);
    // Codex announces a failure with an error event of the same text, which is not a second notice.
    if (this.#notices.at(-1)?.message === message) this.#notices.pop();
  }

  #addNotice(notice: Notice): void {
    if (this.#keepsHistory) this.#notices.push(notice);
    this.#options.onNotice?.(notice);
  }
}
