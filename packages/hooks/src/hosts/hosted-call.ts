// What a command's process and a resident hook's worker both do around `dispatch`.
import type { HookEventName, HookInput } from "@codex-kit/protocol";
import { attempt } from "@codex-kit/protocol/internal";
import { type CallKind, TRIAL_VARIABLE } from "../call/call.js";
import { dispatch } from "../call/dispatch.js";
import { decideAfterThrow, type FailurePolicy } from "../call/failure-policy.js";
import type { Supervisor } from "../call/handler-run.js";
import { logger } from "../call/logger.js";
import { type Decision, isSilent } from "../decision/decision.js";
import { outcomesOf } from "../decision-log/outcomes.js";
import type { HookSettings } from "../define/config.js";
import { guardDescriptionOf } from "../define/guard-description.js";
import { type AnyHook, deriveHook, originOf } from "../define/hook.js";
import { type NotedInput, noteCall } from "../state/notes.js";
import { addNotice } from "./notice.js";
import { describeError } from "./process/stack.js";

/** What a process must know before the hook's module loads, since that can fail too. */
export interface ProcessSettings extends Pick<HookSettings, "unexpectedError" | "timeout"> {
  name: string;
  hookEventName: HookEventName;
}

/** What the host supplies to run the hook. Times are in milliseconds. */
interface Hosting {
  input: Parameters<typeof dispatch>[1];
  deadline: number;
  elapsed: number;
  supervisor: Supervisor;
}

/** One call of a hook that has its process to itself. It exists before the hook has loaded. */
export class HostedCall {
  readonly policy: FailurePolicy;
  /** Undefined until the handler is called. */
  input: HookInput | undefined;
  readonly #bundle: string;
  readonly #kind: CallKind = process.env[TRIAL_VARIABLE] ? "trial" : "live";
  #isGuard = false;

  /** The settings from the build decide, since the entry in hooks.json was written from them. */
  constructor({ name, hookEventName, unexpectedError }: ProcessSettings, bundle: string) {
    this.policy = { name, event: hookEventName, unexpectedError, logger, describe: describeError };
    this.#bundle = bundle;
  }

  async run(hook: AnyHook, { input, deadline, elapsed, supervisor }: Hosting): Promise<Decision> {
    const origin = originOf(hook);
    if (!origin) return this.failOutsideHandler(new TypeError("The default export is not a hook"));
    this.policy.logger = origin.logger;
    this.policy.onUnexpectedError = hook.onUnexpectedError;
    this.#isGuard = guardDescriptionOf(hook) !== undefined;
    // A guard's entry is the same in each of its modes, so only the guard knows its policy.
    if (this.#isGuard) this.policy.unexpectedError = hook.unexpectedError;

    const { name, unexpectedError, describe } = this.policy;
    const hosted = deriveHook(hook, { unexpectedError }, (checked, context) => {
      this.input = checked;
      // The process has one call at a time, so entries of the shared logger can name it too.
      attempt(() => origin.logger.setContext(this.policy.event, checked));
      return hook(checked, context);
    });
    const host = { id: this.#bundle, kind: this.#kind, elapsed, supervisor, describe };
    const decision = await dispatch(hosted, input, { name, deadline, host });
    return this.#kind === "live" && this.input ? addNotice(decision, hook, this.input) : decision;
  }

  /** Decides the call after an error that no handler caused, as while the hook's module loads. */
  failOutsideHandler(error: unknown): Decision {
    return decideAfterThrow(this.policy, error, "handler");
  }

  /** Notes a guard's call. That must happen before Codex goes on, since PostToolUse looks for it. */
  note(decision: Decision): void {
    if (!this.#isGuard || this.#kind !== "live" || !this.input) return;
    const outcomes = isSilent(decision) ? [] : outcomesOf(this.policy.event, decision);
    noteCall({ name: this.policy.name, id: this.#bundle }, this.input as NotedInput, outcomes);
  }
}
