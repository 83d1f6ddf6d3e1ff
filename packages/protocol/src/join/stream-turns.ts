import type { JsonLineEvent, ThreadItem, TokenUsage } from "../exec/types.js";

/** What a stream says of a turn, as far as that can tell the turn from the others of its thread. */
export interface StreamTurn {
  threadId: string;
  status?: "completed" | "failed";
  threadUsage?: TokenUsage;
  error?: string;
  lastMessage?: string;
  /** The key of its last command. */
  lastCommand?: string;
  /** The keys of its commands that failed. */
  failedCommands: Set<string>;
}

/** These limits keep memory flat. Past them, a failed command may be listed twice. */
const KEPT_FAILURES = 10_000;
const KEY_LENGTH = 300;
const SHELL_WRAPPER = /^\S+ (?:-\w+ )*-(?:l?c|Command) /;

/** Follows a stream, and keeps a few facts about each of its turns. */
export class StreamTurns {
  readonly turns: StreamTurn[] = [];
  #hasTurnStarted = false;

  add(event: JsonLineEvent): void {
    if (event.type === "thread.started") {
      this.turns.push({ threadId: event.thread_id, failedCommands: new Set() });
      this.#hasTurnStarted = false;
    }
    const turn = this.turns.at(-1);
    if (!turn) return;

    switch (event.type) {
      case "turn.started":
        if (this.#hasTurnStarted) {
          this.turns.push({ threadId: turn.threadId, failedCommands: new Set() });
        }
        this.#hasTurnStarted = true;
        break;
      case "turn.completed":
        turn.status = "completed";
        turn.threadUsage = event.usage;
        break;
      case "turn.failed":
        turn.status = "failed";
        turn.error = event.error.message;
        break;
      case "item.completed":
        addItem(turn, event.item);
        break;
    }
  }
}

function addItem(turn: StreamTurn, item: ThreadItem): void {
  if (item.type === "agent_message") turn.lastMessage = item.text;
  if (item.type !== "command_execution") return;
  turn.lastCommand = commandKey(item.command);
  if (item.exit_code && turn.failedCommands.size < KEPT_FAILURES) {
    turn.failedCommands.add(turn.lastCommand);
  }
}

/** A text that is the same for a command and for the stream's form of it, `bash -lc 'COMMAND'`. */
export function commandKey(command: string): string {
  let key = command.replace(/['"\\]/g, "");
  while (SHELL_WRAPPER.test(key)) key = key.replace(SHELL_WRAPPER, "");
  // The key is a copy, as a slice would keep the whole command alive.
  return [...key.slice(0, KEY_LENGTH)].join("");
}
