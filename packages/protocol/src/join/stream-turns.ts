import type { JsonLineEvent, ThreadItem, TokenUsage } from "../exec/types.js";
import { excerpt } from "../jsonl/line-splitter.js";
import { commandKey } from "../sessions/command-key.js";

/** What a stream says of a turn, as far as that can tell the turn from the others of its thread. */
export interface StreamTurn {
  threadId: string;
  status?: "completed" | "failed";
  threadUsage?: TokenUsage;
  error?: string;
  /** The start of its last message. */
  lastMessage?: string;
  /** The key of its last command. */
  lastCommand?: string;
  /** The keys of its commands that failed. */
  failedCommands: Set<string>;
  /** The keys of its commands that started and have not ended. */
  runningCommands: Set<string>;
  /** The ids of the subagents that it started. */
  agentIds: Set<string>;
}

/** A run has one turn, and a file of joined runs a few. Past this limit, none is matched. */
export const MAX_TURNS = 1000;
/** This keeps memory flat. Past it, a failed command may be listed twice. */
const KEPT_COMMANDS = 10_000;

/** Follows a stream, and keeps a few facts about each of its turns. */
export class StreamTurns {
  readonly threadIds = new Set<string>();
  readonly turns: StreamTurn[] = [];
  #hasTurnStarted = false;

  get isOverLimit(): boolean {
    return this.turns.length > MAX_TURNS;
  }

  add(event: JsonLineEvent): void {
    if (event.type === "thread.started") this.threadIds.add(event.thread_id);
    if (this.isOverLimit) return;
    if (event.type === "thread.started") {
      this.turns.push(newTurn(event.thread_id));
      this.#hasTurnStarted = false;
    }
    const turn = this.turns.at(-1);
    if (!turn) return;

    switch (event.type) {
      case "turn.started":
        if (this.#hasTurnStarted) {
          this.turns.push(newTurn(turn.threadId));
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
      case "item.started":
        if (event.item.type === "command_execution")
          keep(turn.runningCommands, commandKey(event.item.command));
        break;
      case "item.completed":
        addItem(turn, event.item);
        break;
    }
  }
}

function newTurn(threadId: string): StreamTurn {
  return { threadId, failedCommands: new Set(), runningCommands: new Set(), agentIds: new Set() };
}

function addItem(turn: StreamTurn, item: ThreadItem): void {
  if (item.type === "agent_message") turn.lastMessage = excerpt(item.text);
  if (item.type === "collab_tool_call" && item.tool === "spawn_agent") {
    for (const id of item.receiver_thread_ids) turn.agentIds.add(id);
  }
  if (item.type !== "command_execution") return;
  turn.lastCommand = commandKey(item.command);
  turn.runningCommands.delete(turn.lastCommand);
  if (item.exit_code) keep(turn.failedCommands, turn.lastCommand);
}

function keep(keys: Set<string>, key: string): void {
  if (keys.size < KEPT_COMMANDS) keys.add(key);
}
