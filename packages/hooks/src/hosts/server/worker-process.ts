import type { ChildProcess } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { fs } from "@codex-kit/protocol/internal";
import { openCapture } from "../process/capture.js";
import { onJsonLine, toJsonLine } from "./json-lines.js";
import type { HookRequest } from "./request.js";
import type { ToolResult } from "./result.js";

/** The argument that makes the server's file run as a worker. */
export const WORKER_ARGUMENT = "--worker";

/** A worker's own descriptors. 0, 1 and 2 are left to the hook, which may use or close them. */
export const WORKER_DESCRIPTORS = { requests: 3, replies: 4, capture: 5 } as const;

/** What a worker sends for each call. */
export interface WorkerReply {
  result: ToolResult;
  /** Set when the worker ends itself after this answer. */
  isLast: boolean;
}

/** The server's handle on a process that holds one hook, and answers one call at a time. */
export class WorkerProcess {
  /** False once the process has ended or is about to. */
  isUsable = true;
  readonly #child: ChildProcess;
  readonly #requests: Writable;
  #call: { resolve(result: ToolResult): void; reject(error: unknown): void } | undefined;

  constructor(serverFile: string) {
    this.#child = spawnWorker(serverFile);
    this.#child.on("error", (error) => this.stop(error));
    // Unlike "exit", this event comes after the last reply has been read.
    this.#child.on("close", (code, signal) => {
      this.stop(new Error(`Its process ended with ${signal ?? `exit code ${code}`}`));
    });

    this.#requests = this.#child.stdio[WORKER_DESCRIPTORS.requests] as Writable;
    // A write fails only when the process has ended, which "close" reports with the cause.
    this.#requests.on("error", () => {});
    const replies = this.#child.stdio[WORKER_DESCRIPTORS.replies] as Readable;
    onJsonLine(replies, (reply: WorkerReply) => this.#onReply(reply));
  }

  /** Rejects if the process ends before it answers. */
  answer(request: HookRequest): Promise<ToolResult> {
    return new Promise((resolve, reject) => {
      this.#call = { resolve, reject };
      this.#requests.write(toJsonLine(request));
    });
  }

  /** Kills the process. A call that it is working on fails with `reason`. */
  stop(reason?: unknown): void {
    this.isUsable = false;
    this.#child.kill("SIGKILL");
    this.#call?.reject(reason);
    this.#call = undefined;
  }

  #onReply({ result, isLast }: WorkerReply): void {
    if (isLast) this.isUsable = false;
    this.#call?.resolve(result);
    this.#call = undefined;
  }
}

function spawnWorker(serverFile: string): ChildProcess {
  const { spawn } = process.getBuiltinModule("node:child_process");
  // What the hook prints goes to a file, and never near the server's own stdout.
  const capture = openCapture();
  try {
    return spawn(process.execPath, [serverFile, WORKER_ARGUMENT], {
      stdio: ["ignore", capture, capture, "pipe", "pipe", capture],
    });
  } finally {
    fs.closeSync(capture);
  }
}
