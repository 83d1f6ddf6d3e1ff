// The process that Codex keeps alive. Codex never restarts it, so it holds no hook code: that runs
// in workers, and when one of them breaks or is late, the server answers by the hook's policy.
import { paths } from "@codex-kit/protocol/internal";
import { MAX_TIMER_MS } from "../../call/deadline.js";
import { decideAfterFault } from "../../call/failure-policy.js";
import { logger } from "../../call/logger.js";
import { deadlineOf } from "../../call/timeouts.js";
import { Bundles } from "./bundles.js";
import { McpServer } from "./mcp.js";
import { PinnedCopies } from "./pinned-copies.js";
import { enterSessionFolder, PLUGIN_ARGUMENT } from "./plugin.js";
import { type HookRequest, readRequest } from "./request.js";
import { recordCall, resultFor, type ToolResult } from "./result.js";
import { WorkerProcess } from "./worker-process.js";

/** A worker reports its own timeout if it can. The server waits this much longer for that. */
const GRACE_MS = 150;

export class Server {
  readonly #bundleFolder: string;
  readonly #bundles: Bundles;
  readonly #copies: PinnedCopies;
  #enteredFolder: Promise<void> | undefined;

  /** @param file - The server's own file, beside which the bundles lie. */
  constructor(file: string) {
    this.#bundleFolder = paths.dirname(file);
    this.#copies = new PinnedCopies(file);
    this.#bundles = new Bundles(
      (request) => new WorkerProcess(this.#copies.workerFileFor(request)),
    );
  }

  listen(): void {
    new McpServer((params, cancelled) => this.#callHook(params, cancelled)).listen();
    process.stdin.on("end", () => this.#end());
    process.stdout.on("error", () => this.#end());
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => this.#end());
  }

  async #callHook(params: Record<string, unknown>, cancelled: AbortSignal): Promise<ToolResult> {
    const request = readRequest(params, this.#bundleFolder);
    const { settings } = request;
    const deadline = deadlineOf(settings.hookEventName, settings);

    const giveUp = new AbortController();
    const onTimeout = (): void => giveUp.abort(new Error(`It timed out after ${deadline} ms`));
    const timer = setTimeout(onTimeout, Math.min(deadline + GRACE_MS, MAX_TIMER_MS));
    cancelled.addEventListener("abort", () => giveUp.abort(new Error("Codex cancelled the call")));
    try {
      await this.#enterFolderOnce(request);
      const redirected = this.#copies.redirect(request);
      return await this.#bundles.poolFor(redirected).answer(redirected, giveUp.signal);
    } catch (error) {
      return answerFault(request, error, cancelled.aborted);
    } finally {
      clearTimeout(timer);
    }
  }

  async #enterFolderOnce({ input }: HookRequest): Promise<void> {
    if (!process.argv.includes(PLUGIN_ARGUMENT)) return;
    this.#enteredFolder ??= enterSessionFolder(input);
    await this.#enteredFolder;
  }

  #end(): never {
    this.#bundles.stop();
    return process.exit(0);
  }
}

function answerFault(request: HookRequest, error: unknown, isCancelled: boolean): ToolResult {
  const { name, hookEventName: event, unexpectedError } = request.settings;
  const decision = decideAfterFault({ name, event, unexpectedError, logger }, error, "handler");
  // Codex drops the answer to a call that it cancelled, so nothing was decided.
  if (!isCancelled) setImmediate(() => recordCall(request, decision));
  return resultFor(request, decision);
}
