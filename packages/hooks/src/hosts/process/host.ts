// The host of a hook that Codex runs as a command: one process, which answers one call and exits.
import { attempt, fs } from "@codex-kit/protocol/internal";
import { Deadline } from "../../call/deadline.js";
import { closeLogger, decideAfterExit, decideAfterFault } from "../../call/failure-policy.js";
import { answersWhenLate, codexTimeout, deadlineOf } from "../../call/timeouts.js";
import { type Decision, isSilent } from "../../decision/decision.js";
import { type Answer, diagnosticsOf, encodeDecision } from "../../decision/encode.js";
import { logDecision } from "../../decision-log/write.js";
import { EXIT_CODES } from "../../define/block-error.js";
import type { AnyHook } from "../../define/hook.js";
import { eventNamed } from "../event-named.js";
import { HostedCall, type ProcessSettings } from "../hosted-call.js";
import {
  canExitWithoutWaiting,
  exitWithoutWaiting,
  interceptExit,
  killIfExitHangs,
  mayHangAtExit,
  runExitListeners,
} from "./exit.js";
import { hasPreloadPrinted, shellMayPrint } from "./shell-noise.js";
import { refillStdio, Stdio } from "./stdio.js";
import { ProcessSupervisor } from "./supervisor.js";

export class ProcessHost {
  readonly #settings: ProcessSettings;
  readonly #call: HostedCall;
  /** Milliseconds from the start of the process. */
  readonly #deadline: number;
  /** This is read before `Stdio` takes stdout over. */
  readonly #hasPreloadPrinted = hasPreloadPrinted();
  readonly #stdio = new Stdio();
  readonly #supervisor = new ProcessSupervisor((error) => this.#failBeforeHandler(error));
  readonly #exit = interceptExit((code) => this.#onProcessExit(code));
  #loadingTimer: NodeJS.Timeout | undefined;
  #isServing = false;
  #isFinishing = false;

  constructor(settings: ProcessSettings) {
    const { hookEventName, timeout } = settings;
    this.#settings = settings;
    this.#call = new HostedCall(settings, process.argv[1] ?? settings.name);
    // Where there is no answer to send at the deadline, Codex is left to end the process.
    const hasDeadline = timeout !== undefined && answersWhenLate(hookEventName, settings);
    this.#deadline = hasDeadline ? deadlineOf(hookEventName, settings) : Infinity;
    // Most hooks have loaded before this microtask runs, and so never pay for a timer.
    if (hasDeadline) Promise.resolve().then(() => this.#limitLoading());
  }

  async serve(hook: AnyHook): Promise<void> {
    this.#isServing = true;
    clearTimeout(this.#loadingTimer);
    const decision = await this.#call.run(hook, {
      input: () => this.#stdio.input(),
      deadline: this.#deadline,
      elapsed: sinceProcessStart(),
      supervisor: this.#supervisor,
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
    return this.#finish(this.#call.failOutsideHandler(error));
  }

  #onProcessExit(code: number): never {
    if (this.#isFinishing) throw new Error("The hook is already exiting");
    return this.#finish(decideAfterExit(this.#call.policy, code, this.#stdio.printed()));
  }

  #finish(decided: Decision): never {
    // The hook's listeners run from here on, and may try to end the process again.
    if (this.#isFinishing) throw new Error("The hook is already exiting");
    this.#isFinishing = true;
    refillStdio();
    let decision = decided;
    let answer = this.#encode(decision);
    runExitListeners(answer.exitCode);

    decision = closeLogger(this.#call.policy, decision);
    if (decision !== decided) answer = this.#encode(decision);
    try {
      this.#stdio.writeStdout(answer.stdout);
    } catch (error) {
      decision = decideAfterFault(this.#call.policy, error, "write", decision);
      answer = withoutStdout(this.#encode(decision));
    }

    this.#writeStderr(decision, answer);
    const received = isSilent(decision) ? decision : this.#asCodexHasIt(decision, answer);
    this.#call.note(received);
    if (!isSilent(received)) this.#record(received);
    if (canExitWithoutWaiting() && this.#mayBeStuck()) exitWithoutWaiting(answer.exitCode);
    return this.#exit(answer.exitCode);
  }

  #encode(decision: Decision): Answer {
    const { hookEventName, unexpectedError } = this.#settings;
    const losesExitCode = process.platform === "win32";
    const channel = { unexpectedError, losesExitCode, mayHaveNoise: shellMayPrint };
    return encodeDecision(eventNamed(hookEventName), decision, channel);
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
    if (printed) attempt(() => this.#call.policy.logger.info("The hook printed", { printed }));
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

  /** An answer that Codex could not read counts as a failure, whatever it said. */
  #asCodexHasIt(decision: Decision, answer: Answer): Decision {
    const cause = decision.kind === "failed" ? undefined : this.#whyAnswerIsLost(answer);
    if (cause === undefined) return decision;
    const policy = this.#settings.unexpectedError ?? "error";
    return {
      kind: "failed",
      fault: { error: new Error(cause), phase: "write", stack: "", policy },
    };
  }

  #whyAnswerIsLost({ exitCode }: Answer): string | undefined {
    const { hookEventName, timeout } = this.#settings;
    const limit = timeout === undefined ? Infinity : codexTimeout(hookEventName, this.#settings);
    // Older Codex ends only the shell of a late hook, so this process may outlive its call.
    if (sinceProcessStart() >= limit) return "It answered after Codex had stopped waiting";
    const isSpoilt = this.#hasPreloadPrinted && exitCode !== EXIT_CODES.BLOCK;
    return isSpoilt ? "A module in NODE_OPTIONS printed before the answer" : undefined;
  }

  #record(decision: Decision): void {
    const { name, hookEventName: event } = this.#settings;
    // If the hook broke before its handler was called, the record should still name the call.
    const input: unknown = this.#call.input ?? attempt(() => JSON.parse(this.#stdio.input()));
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
