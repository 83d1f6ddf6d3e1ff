// The process that holds a resident hook's code. It treats each call as a command's process would.
import type { Socket } from "node:net";
import { attempt, fs } from "@codex-kit/protocol/internal";
import { closeLogger, decideAfterExit } from "../../call/failure-policy.js";
import { deadlineOf } from "../../call/timeouts.js";
import type { Decision } from "../../decision/decision.js";
import { type AnyHook, originOf } from "../../define/hook.js";
import { HostedCall } from "../hosted-call.js";
import { readCapture } from "../process/capture.js";
import { interceptExit } from "../process/exit.js";
import { writeAll } from "../process/pipes.js";
import { importHook } from "../process/session.js";
import { refillStdio } from "../process/stdio.js";
import { ProcessSupervisor } from "../process/supervisor.js";
import { onJsonLine, toJsonLine } from "./json-lines.js";
import type { HookRequest } from "./request.js";
import { recordCall, resultFor } from "./result.js";
import { WORKER_DESCRIPTORS, type WorkerReply } from "./worker-process.js";

interface CurrentCall {
  request: HookRequest;
  hosted: HostedCall;
}

export class Worker {
  readonly #supervisor = new ProcessSupervisor((error) => this.#failOutsideHandler(error));
  readonly #requests = openRequests();
  #hook: AnyHook | undefined;
  #call: CurrentCall | undefined;

  listen(): void {
    interceptExit((code) => this.#onProcessExit(code));
    onJsonLine(this.#requests, (request: HookRequest) => this.#serve(request));
    this.#requests.on("close", endProcess);
  }

  async #serve(request: HookRequest): Promise<void> {
    const { bundle, settings, receivedAt } = request;
    const hosted = new HostedCall(settings, bundle);
    this.#call = { request, hosted };
    this.#supervisor.beginCall();
    // With the server's pipe out of the way, a promise that never settles leaves the event loop idle.
    this.#requests.unref();

    try {
      this.#hook ??= await load(bundle);
    } catch (error) {
      return this.#failOutsideHandler(error);
    }
    const decision = await hosted.run(this.#hook, {
      input: request.input as never,
      deadline: deadlineOf(settings.hookEventName, settings),
      elapsed: Date.now() - receivedAt,
      supervisor: this.#supervisor,
    });
    // A handler that is still at work would go on for ever, so its process is not used again.
    this.#finish(decision, this.#supervisor.hasUnfinishedHandler);
  }

  /** Between calls there is nothing to fail, as a command's process would have ended by then. */
  #failOutsideHandler(error: unknown): void {
    if (this.#call) this.#finish(this.#call.hosted.failOutsideHandler(error), true);
  }

  #onProcessExit(code: number): never {
    if (this.#call) {
      const printed = readCapture(WORKER_DESCRIPTORS.capture);
      this.#finish(decideAfterExit(this.#call.hosted.policy, code, printed), true);
    }
    return endProcess();
  }

  #finish(decided: Decision, isLast: boolean): void {
    if (!this.#call) return;
    const { request, hosted } = this.#call;
    this.#call = undefined;

    const decision = closeLogger(hosted.policy, decided);
    hosted.note(decision);
    const reply: WorkerReply = { result: resultFor(request, decision), isLast };
    writeAll(WORKER_DESCRIPTORS.replies, toJsonLine(reply));
    recordCall(request, decision);
    if (isLast) endProcess();

    refillStdio();
    attempt(() => fs.ftruncateSync(WORKER_DESCRIPTORS.capture));
    this.#requests.ref();
  }
}

function openRequests(): Socket {
  const net = process.getBuiltinModule("node:net");
  return new net.Socket({ fd: WORKER_DESCRIPTORS.requests, writable: false });
}

async function load(bundle: string): Promise<AnyHook> {
  // The hook sees the arguments that it would have as a command.
  process.argv = [process.execPath, bundle];
  const hook = await importHook(bundle);
  if (!originOf(hook)) throw new TypeError("The default export is not a hook");
  return hook as AnyHook;
}

/** An ordinary exit would wait for work that is stuck in Node's thread pool. */
function endProcess(): never {
  process.kill(process.pid, "SIGKILL");
  throw new Error("The hook's process is ending");
}
