import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { isRecord, type JsonObject, jsonObjectIn, LineReader } from "@codex-kit/protocol/internal";
import { killWithChildren } from "../../run/call-command.js";
import type { ServerLaunch } from "./server-launch.js";

const MAX_STDERR_LENGTH = 64 * 1024;

/** What came of a request: the server's result, what went wrong, or nothing in time. */
export type Reply = { result: JsonObject } | { fault: string } | { timedOut: true };

/** Speaks to a server of resident hooks as Codex does, one request at a time. */
export class ServerClient {
  readonly #child: ChildProcessWithoutNullStreams;
  /** Resolves, with the cause, once the server is gone. */
  readonly #ended: Promise<Reply>;
  #lastId = 0;
  #onReply: (reply: Reply) => void = () => {};

  /** Starts the server. The caller must `stop` it. */
  constructor({ command, args, cwd, env }: ServerLaunch) {
    // In a process group of its own, the server can be ended together with its workers.
    this.#child = spawn(command, args, { cwd, env, detached: process.platform !== "win32" });
    // A write to a server that has died is reported through `#ended`.
    this.#child.stdin.on("error", () => {});
    const lines = new LineReader({ line: (text) => this.#onLine(text), tooLong: () => {} });
    this.#child.stdout.on("data", (chunk) => lines.push(chunk));

    let stderr = "";
    this.#child.stderr.setEncoding("utf8").on("data", (text: string) => {
      if (stderr.length < MAX_STDERR_LENGTH) stderr += text;
    });
    this.#ended = new Promise((resolve) => {
      this.#child.on("error", ({ message }) => resolve({ fault: message }));
      this.#child.on("close", (code, signal) => {
        resolve({
          fault: stderr.trim() || `The server ended with ${signal ?? `exit code ${code}`}.`,
        });
      });
    });
  }

  async request(method: string, params: object, seconds: number): Promise<Reply> {
    let timer: NodeJS.Timeout | undefined;
    const answered = new Promise<Reply>((resolve) => {
      this.#onReply = resolve;
      timer = setTimeout(() => resolve({ timedOut: true }), seconds * 1000);
    });
    this.#send({ id: ++this.#lastId, method, params });
    const reply = await Promise.race([answered, this.#ended]);
    clearTimeout(timer);
    return reply;
  }

  notify(method: string): void {
    this.#send({ method });
  }

  /** Ends the server and its workers, and waits for that. */
  async stop(): Promise<void> {
    killWithChildren(this.#child);
    // A process that left the group could hold the pipes open for ever.
    for (const stream of this.#child.stdio) stream?.destroy();
    await this.#ended;
  }

  #send(message: object): void {
    this.#child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  #onLine(text: string): void {
    // Codex skips a stray line too.
    const { id, result, error } = jsonObjectIn(text) ?? {};
    if (id !== this.#lastId) return;
    if (isRecord(result)) this.#onReply({ result });
    else if (isRecord(error)) this.#onReply({ fault: String(error.message) });
  }
}
