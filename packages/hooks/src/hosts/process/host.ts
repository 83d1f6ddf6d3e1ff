// The host of a hook that Codex runs as a command: one process, which answers one call and exits.
import type { HookEventName, HookInput } from "@codex-kit/protocol";
import { attempt, fs } from "@codex-kit/protocol/internal";
import { Deadline } from "../../call/deadline.js";
import { dispatch } from "../../call/dispatch.js";
import {
  closeLogger,
  decideAfterExit,
  decideAfterFault,
  decideAfterThrow,
  type FailurePolicy,
} from "../../call/failure-policy.js";
import { logger } from "../../call/logger.js";
import { codexTimeout, deadlineOf } from "../../call/timeouts.js";
import { type Decision, isSilent } from "../../decision/decision.js";
import { type Answer, diagnosticsOf, encodeDecision } from "../../decision/encode.js";
import { logDecision } from "../../decision-log/write.js";
import { EXIT_CODES } from "../../define/block-error.js";
import type { HookSettings } from "../../define/config.js";
import { type AnyHook, deriveHook, originOf } from "../../define/hook.js";
import { eventNamed } from "../event-named.js";
import {
  canExitWithoutWaiting,
  exitWithoutWaiting,
  interceptExit,
  killIfExitHangs,
  mayHangAtExit,
  runExitListeners,
} from "./exit.js";
import { describeError } from "./stack.js";
import { refillStdio, Stdio } from "./stdio.js";
import { ProcessSupervisor } from "./supervisor.js";

/** What a process must know before the hook's module loads, since that can fail too. */
export interface ProcessSettings extends Pick<HookSettings, "unexpectedError" | "timeout"> {
  name: string;
  hookEventName: HookEventName;
}

export class ProcessHost {
  readonly #settings: ProcessSettings;
  readonly #policy: FailurePolicy;
  /** Milliseconds from the start of the process. */
  readonly #deadline: number;
  readonly #stdio = new Stdio();
  readonly #supervisor = new ProcessSupervisor((error) => this.#failBeforeHandler(error));
  readonly #exit = interceptExit((code) => this.#onProcessExit(code));
  #loadingTimer: NodeJS.Timeout | undefined;
  #isServing = false;
  #isFinishing = false;
  #input: HookInput | undefined;

  constructor(settings: ProcessSettings) {
    const { name, hookEventName, unexpectedError = "error", timeout } = settings;
    this.#settings = settings;
    this.#policy = { name, unexpectedError, logger, describe: describeError };
    // Under "error" there is no answer to send at the deadline, so Codex is left to end the process.
    const hasDeadline = timeout !== undefined && unexpectedError !== "error";
    this.#deadline = hasDeadline ? deadlineOf(hookEventName, settings) : Infinity;
    // Most hooks have loaded before this microtask runs, and so never pay for a timer.
    if (hasDeadline) Promise.resolve().then(() => this.#limitLoading());
  }

  async serve(hook: AnyHook): Promise<void> {
    const origin = originOf(hook);
    if (!origin) return this.#failBeforeHandler(new TypeError("The default export is not a hook"));
    this.#isServing = true;
    clearTimeout(this.#loadingTimer);
    this.#policy.logger = origin.logger;
    this.#policy.onUnexpectedError = hook.onUnexpectedError;

    // The settings from the build decide, since the entry in hooks.json was written from them.
    const { name, unexpectedError } = this.#policy;
    const hosted = deriveHook(hook, { unexpectedError }, (input, context) => {
      this.#input = input;
      // The process has one call, so entries of the shared logger can name it too.
      attempt(() => origin.logger.setContext(hook.hookEventName, input));
      return hook(input, context);
    });
    const decision = await dispatch(hosted, () => this.#stdio.input(), {
      name,
      deadline: this.#deadline,
      host: {
        id: process.argv[1],
        elapsed: sinceProcessStart(),
        supervisor: this.#supervisor,
        describe: describeError,
      },
    });
    this.#finish(decision);
  }

  #limitLoading(): void {
    if (this.#isServing) return;
    const deadline = new Deadline(this.#deadline, sinceProcessStart());
    const giveUp = (): never => this.#failBeforeHandler(deadline.expire());
    this.#loadingTimer = setTimeout(giveUp, Math.max(1, deadline.remaining)).unref();
  }

  #failBeforeHandler(error: unknown): never {
    const event = eventNamed(this.#settings.hookEventName);
    return this.#finish(decideAfterThrow(event, this.#policy, error, "handler"));
  }

  #onProcessExit(code: number): never {
    if (this.#isFinishing) throw new Error("The hook is already exiting");
    return this.#finish(decideAfterExit(this.#policy, code, this.#stdio.printed()));
  }

  #finish(decided: Decision): never {
    // The hook's listeners run from here on, and may try to end the process again.
    if (this.#isFinishing) throw new Error("The hook is already exiting");
    this.#isFinishing = true;
    refillStdio();
    let decision = decided;
    let answer = this.#encode(decision);
    runExitListeners(answer.exitCode);

    decision = closeLogger(this.#policy, decision);
    if (decision !== decided) answer = this.#encode(decision);
    try {
      this.#stdio.writeStdout(answer.stdout);
    } catch (error) {
      decision = decideAfterFault(this.#policy, error, "write", decision);
      answer = withoutStdout(this.#encode(decision));
    }

    this.#writeStderr(decision, answer);
    if (!isSilent(decision)) this.#record(decision);
    if (canExitWithoutWaiting() && this.#mayBeStuck()) exitWithoutWaiting(answer.exitCode);
    return this.#exit(answer.exitCode);
  }

  #encode(decision: Decision): Answer {
    const { hookEventName, unexpectedError } = this.#settings;
    const losesExitCode = process.platform === "win32";
    return encodeDecision(eventNamed(hookEventName), decision, { unexpectedError, losesExitCode });
  }

  #writeStderr(decision: Decision, { stderr, exitCode, denial }: Answer): void {
    const printed = this.#stdio.printed();
    const mayBeKilled = denial !== undefined && this.#arrangeKillIfStuck();
    if (exitCode !== EXIT_CODES.BLOCK && !mayBeKilled) {
      this.#stdio.writeStderr(printed + stderr);
      return;
    }
    // With exit code 2, the model is given all of stderr, so that holds the reason alone.
    this.#stdio.writeStderr(mayBeKilled ? `${denial}\n` : stderr);
    if (printed) attempt(() => this.#policy.logger.info("The hook printed", { printed }));
    const faultFile = process.env.CODEX_KIT_FAULT_FILE;
    if (faultFile) attempt(() => fs.appendFileSync(faultFile, printed + diagnosticsOf(decision)));
  }

  #mayBeStuck(): boolean {
    return this.#supervisor.hasUnfinishedHandler || mayHangAtExit();
  }

  /**
   * Has this process killed if its exit hangs, and returns whether that was arranged. Only a "block"
   * hook may be killed, since only its command turns that into exit code 2.
   */
  #arrangeKillIfStuck(): boolean {
    const { hookEventName, unexpectedError } = this.#settings;
    if (unexpectedError !== "block") return false;
    if (canExitWithoutWaiting() || !this.#mayBeStuck()) return false;
    return killIfExitHangs(codexTimeout(hookEventName, this.#settings) - sinceProcessStart());
  }

  #record(decision: Decision): void {
    const { name, hookEventName: event } = this.#settings;
    // If the hook broke before its handler was called, the record should still name the call.
    const input: unknown = this.#input ?? attempt(() => JSON.parse(this.#stdio.input()));
    logDecision({ name, event, input, decision, durationMs: sinceProcessStart() });
  }
}

/** If stdout cannot be written, a deny can still get through by the exit code. */
function withoutStdout(answer: Answer): Answer {
  if (answer.denial === undefined) return answer;
  return { ...answer, stderr: answer.denial, exitCode: EXIT_CODES.BLOCK };
}

/** Codex's timeout runs from the start of the process, so the time that Node took to start counts. */
function sinceProcessStart(): number {
  return process.uptime() * 1000;
}
