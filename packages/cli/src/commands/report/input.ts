import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { getHeapStatistics } from "node:v8";
import { type JsonLineEvent, StreamFormatError, type ThreadItem } from "@codex-kit/protocol";
import { readRunWithSession } from "@codex-kit/protocol/node";
import { EXIT_USAGE, isSystemError, UserError } from "../../errors.js";
import { outputDrained } from "../../output.js";
import type { Mask } from "../../text/mask.js";
import { EXIT_UNREADABLE } from "./exit-code.js";
import type { ReportFormat } from "./format.js";
import type { ReadRun } from "./read-run.js";

/** Node aborts without a useful message when its heap is full, so we stop at this share of it. */
const MAX_HEAP_SHARE = 2 / 3;

const CALL_ITEMS: string[] = ["command_execution", "file_change", "mcp_tool_call"];

type Tally = Pick<ReadRun, "callCount" | "declinedCount" | "hasSubagents" | "patchedFiles">;

/** Reads a run from a file, or from stdin, and lets the format hear it as it comes. */
export async function readInput(
  file: string,
  cwd: string,
  format: ReportFormat,
  mask: Mask,
): Promise<ReadRun> {
  const tally: Tally = {
    callCount: 0,
    declinedCount: 0,
    hasSubagents: false,
    patchedFiles: new Set(),
  };
  let eventCount = 0;
  let problemCount = 0;

  function onEvent(event: JsonLineEvent): void {
    eventCount++;
    if (event.type === "item.completed") addToTally(tally, event.item);
    format.onEvent?.(event);
  }

  const keepHistory = format.keepHistory ?? false;
  try {
    const run = await readRunWithSession(pacedChunks(openInput(file, cwd), keepHistory), {
      keepHistory,
      onEvent,
      onNotice: (notice) => format.onNotice?.(notice),
      onProblem: () => problemCount++,
    });
    return { run, ...tally, problemCount, isEmpty: eventCount + problemCount === 0 };
  } catch (error) {
    if (error instanceof StreamFormatError) {
      throw new UserError(mask.text(error.message), EXIT_UNREADABLE);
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

function addToTally(tally: Tally, item: ThreadItem): void {
  if (item.type === "collab_tool_call") tally.hasSubagents = true;
  if (CALL_ITEMS.includes(item.type)) tally.callCount++;
  if ("status" in item && item.status === "declined") tally.declinedCount++;
  if (item.type === "file_change" && item.status === "completed") {
    for (const { path } of item.changes) tally.patchedFiles.add(path);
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
