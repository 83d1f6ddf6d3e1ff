import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { getHeapStatistics } from "node:v8";
import { maskSecrets } from "@codex-kit/hooks/secrets";
import { type JsonLineEvent, readRun, StreamFormatError } from "@codex-kit/protocol";
import { EXIT_USAGE, isSystemError, UserError } from "../../errors.js";
import { outputDrained } from "../../output.js";
import { EXIT_UNREADABLE } from "./exit-code.js";
import type { Report, ReportFormat } from "./format.js";

/** Node aborts without a useful message when its heap is full, so we stop at this share of it. */
const MAX_HEAP_SHARE = 2 / 3;

export interface ReadInput extends Omit<Report, "decisions"> {
  /** A file can hold several runs, each with a thread of its own. */
  threadIds: Set<string>;
}

/** Reads a run from a file, or from stdin, and lets the format hear it as it comes. */
export async function readInput(
  file: string,
  cwd: string,
  format: ReportFormat,
): Promise<ReadInput> {
  const threadIds = new Set<string>();
  let eventCount = 0;
  let problemCount = 0;

  function onEvent(event: JsonLineEvent): void {
    eventCount++;
    if (event.type === "thread.started") threadIds.add(event.thread_id);
    format.onEvent?.(event);
  }

  const keepHistory = format.keepHistory ?? false;
  try {
    const run = await readRun(pacedChunks(openInput(file, cwd), keepHistory), {
      keepHistory,
      onEvent,
      onNotice: (notice) => format.onNotice?.(notice),
      onProblem: () => problemCount++,
    });
    return { run, threadIds, problemCount, isEmpty: eventCount + problemCount === 0 };
  } catch (error) {
    if (error instanceof StreamFormatError) {
      throw new UserError(maskSecrets(error.message), EXIT_UNREADABLE);
    }
    if (isSystemError(error)) {
      const source = isStdin(file) ? "stdin" : file;
      throw new UserError(
        `The run cannot be read from ${source}: ${error.message}`,
        EXIT_UNREADABLE,
      );
    }
    throw error;
  }
}

/** yargs reads a lone "-" as an empty string. */
function isStdin(file: string): boolean {
  return file === "-" || file === "";
}

function openInput(file: string, cwd: string): Readable {
  if (!isStdin(file)) return createReadStream(resolve(cwd, file));
  if (process.stdin.isTTY) {
    throw new UserError(
      "Give a file, or pipe a run in: codex exec --json PROMPT | codex-kit report",
      EXIT_USAGE,
    );
  }
  return process.stdin;
}

/** Yields the input no faster than our own output is read. */
async function* pacedChunks(input: Readable, keepsHistory: boolean): AsyncGenerator<Uint8Array> {
  for await (const chunk of input) {
    yield chunk;
    if (keepsHistory) refuseIfHeapIsFull();
    await outputDrained();
  }
}

function refuseIfHeapIsFull(): void {
  const heap = getHeapStatistics();
  const limit = heap.heap_size_limit * MAX_HEAP_SHARE;
  if (heap.used_heap_size <= limit) return;
  throw new UserError(
    `This run is too large for --json, which holds it in memory up to a limit of ` +
      `${Math.round(limit / 2 ** 20)} MiB. Leave out --json, or give Node more memory with ` +
      "NODE_OPTIONS=--max-old-space-size=MEGABYTES.",
    EXIT_UNREADABLE,
  );
}
