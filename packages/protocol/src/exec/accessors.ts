import { classifyFailure, type TurnFailure } from "./failure.js";
import type { QueryResult } from "./query-result.js";
import type { CommandExecution, JsonLineEvent, ThreadItem, TokenUsage } from "./types.js";

/** The thread id of a `thread.started` event, or of the retired `session.created`. */
export function threadIdOf(event: JsonLineEvent): string | undefined {
  return event.type === "thread.started" ? event.thread_id : undefined;
}

/** The thread's running total on a `turn.completed` event. */
export function usageOf(event: JsonLineEvent): TokenUsage | undefined {
  return event.type === "turn.completed" ? event.usage : undefined;
}

/** The item of an `item.*` event. Its `type` is the item type. */
export function itemOf(event: JsonLineEvent): ThreadItem | undefined {
  const hasItem =
    event.type === "item.started" ||
    event.type === "item.updated" ||
    event.type === "item.completed";
  return hasItem ? event.item : undefined;
}

/** The text of a completed agent message. */
export function agentMessageOf(event: JsonLineEvent): string | undefined {
  if (event.type !== "item.completed") return undefined;
  return event.item.type === "agent_message" ? event.item.text : undefined;
}

/** The command of an `item.*` event, started or completed. */
export function commandOf(event: JsonLineEvent): CommandExecution | undefined {
  const item = itemOf(event);
  return item?.type === "command_execution" ? item : undefined;
}

/** The message and kind of a `turn.failed` event. */
export function failureOf(event: JsonLineEvent): TurnFailure | undefined {
  return event.type === "turn.failed" ? classifyFailure(event.error.message) : undefined;
}

/** Whether a command ran to its end and exited with 0. The status alone does not say so. */
export function commandSucceeded(command: CommandExecution): boolean {
  return command.status === "completed" && command.exit_code === 0;
}

/** A run has no answer that is JSON. */
export class ResultJsonError extends Error {
  override readonly name = "ResultJsonError";
}

const QUOTED_ANSWER_LENGTH = 80;

/**
 * Parses the answer of a run made with `--output-schema`. Neither Codex nor this function checks
 * the answer against that schema.
 *
 * @throws {ResultJsonError} When the turn did not complete, or its answer is missing or not JSON.
 */
export function parseResultJson(run: Pick<QueryResult, "status" | "result" | "failure">): unknown {
  if (run.failure) {
    throw new ResultJsonError(`The turn failed, so it has no JSON answer: ${run.failure.message}`);
  }
  if (run.status !== "completed") {
    throw new ResultJsonError(`The turn is ${run.status}, so it has no JSON answer.`);
  }
  if (run.result === "") {
    throw new ResultJsonError("The turn completed with no message, so it has no JSON answer.");
  }
  try {
    return JSON.parse(run.result);
  } catch (cause) {
    const start = JSON.stringify(run.result.slice(0, QUOTED_ANSWER_LENGTH));
    throw new ResultJsonError(`The answer is not JSON. It starts: ${start}`, { cause });
  }
}
