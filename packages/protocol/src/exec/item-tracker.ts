import type { ThreadItem } from "./types.js";

interface TrackedItem {
  item: ThreadItem;
  /** Whether an `item.completed` event came for the item. */
  completed: boolean;
}

/** Keeps one entry for each item of a stream, in the item's last state. */
export class ItemTracker {
  readonly #keepsHistory: boolean;
  /** In the order in which the items first appeared. */
  readonly #entries = new Set<TrackedItem>();
  /** Only these items can still change. The id of a completed item may be used again. */
  readonly #openEntries = new Map<string, TrackedItem>();

  /** Without history, only unfinished items are kept, and commands lose their output. */
  constructor(keepsHistory: boolean) {
    this.#keepsHistory = keepsHistory;
  }

  /** Each Codex process numbers its items from `item_0` again. */
  startProcess(): void {
    this.#openEntries.clear();
  }

  update(item: ThreadItem, completed: boolean): void {
    const key = `${item.type} ${item.id}`;
    const entry = this.#openEntries.get(key) ?? { item, completed };
    entry.item = this.#keepsHistory ? item : withoutOutput(item);
    entry.completed = completed;

    if (completed) this.#openEntries.delete(key);
    else this.#openEntries.set(key, entry);

    if (this.#keepsHistory || isUnfinished(entry)) this.#entries.add(entry);
    else this.#entries.delete(entry);
  }

  all(): ThreadItem[] {
    if (!this.#keepsHistory) return [];
    return [...this.#entries].map((entry) => entry.item);
  }

  unfinished(): ThreadItem[] {
    return [...this.#entries].filter(isUnfinished).map((entry) => entry.item);
  }
}

function withoutOutput(item: ThreadItem): ThreadItem {
  return item.type === "command_execution" ? { ...item, aggregated_output: "" } : item;
}

function isUnfinished({ item, completed }: TrackedItem): boolean {
  if (!completed) return true;
  if ("status" in item && item.status === "in_progress") return true;
  // When a turn ends, Codex calls a command that is still running completed, with no exit code.
  return item.type === "command_execution" && item.status === "completed" && item.exit_code == null;
}
