import type { Static } from "typebox";
import type { execEventSchemas, execItemSchemas, tokenUsageSchema } from "../schemas/index.js";

/**
 * Token counts, each absent when it is unknown. Cached tokens are part of the input, and reasoning
 * tokens are part of the output.
 */
export type TokenUsage = Static<typeof tokenUsageSchema>;

/**
 * Stands for a `type` that this release does not know. At run time it is whatever Codex sent.
 * Plain `string` would stop the known types from narrowing.
 */
export type UnknownType = `${string}(unknown)`;

/** One of the nine known items, such as `ItemOf<"web_search">`. */
export type ItemOf<Type extends keyof typeof execItemSchemas> = {
  [Name in keyof typeof execItemSchemas]: Static<(typeof execItemSchemas)[Name]>;
}[Type];

/** Something that happened in a turn. Narrows by `type`. */
export type ThreadItem =
  | ItemOf<keyof typeof execItemSchemas>
  | { type: UnknownType; id: string; [field: string]: unknown };

/** A shell command that the model ran. */
export type CommandExecution = ItemOf<"command_execution">;

/** A patch. For a move, Codex gives only the source path. */
export type FileChange = ItemOf<"file_change">;

/** One of the eight known events, such as `EventOf<"turn.completed">`. */
export type EventOf<Type extends keyof typeof execEventSchemas> = {
  [Name in keyof typeof execEventSchemas]: Name extends `item.${string}`
    ? { type: Name; item: ThreadItem }
    : Static<(typeof execEventSchemas)[Name]>;
}[Type];

/** One line of `codex exec --json`. Narrows by `type`, and keeps unknown types and fields. */
export type JsonLineEvent =
  EventOf<keyof typeof execEventSchemas> | { type: UnknownType; [field: string]: unknown };

/** An event that is already parsed, such as a `ThreadEvent` of `@openai/codex-sdk`. */
export type EventObject = { readonly type: string } | JsonLineEvent;

/** A line that could not be read. */
export interface LineProblem {
  /** The line's number, counted from 1. */
  line: number;
  cause: "not_json" | "not_an_event" | "wrong_shape" | "cut_short" | "too_long" | "too_deep";
  message: string;
  /** The line's first 200 characters. */
  text: string;
  /** The event's `type`, where the line had one. */
  eventType?: string;
}

export type { Chunk, ChunkSource } from "../jsonl/chunks.js";

/** How to read a stream. */
export interface ReadOptions {
  /**
   * The longest line to read, in UTF-16 code units. A longer line is a problem, and is not held in
   * memory. Default: 67,108,864 (64 Mi).
   */
  maxLineLength?: number;
  /** Hears each line that could not be read, as it comes. */
  onProblem?: (problem: LineProblem) => void;
}

/** How to read a whole run. */
export interface RunOptions extends ReadOptions {
  /**
   * For a resumed or forked run, the `usage` of the earlier run. The first turn's share then leaves
   * those tokens out.
   */
  previousUsage?: TokenUsage;
  /** Hears each event as it comes. */
  onEvent?: (event: JsonLineEvent) => void;
  /** Hears each notice as it comes, and also the error event that announces a failed turn. */
  onNotice?: (notice: Notice) => void;
  /**
   * Set this to false to read a run of any length in little memory. The result then has no events,
   * items, messages or notices. It keeps the last turn, the first 100 problems, and the unfinished
   * items without their output. Default: true.
   */
  keepHistory?: boolean;
}

/** A retry or a warning. It does not mean that the turn failed. */
export interface Notice {
  kind: "retry" | "warning" | "error";
  message: string;
}
