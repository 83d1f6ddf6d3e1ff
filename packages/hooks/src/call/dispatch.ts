import type { HookEventName, HookInput } from "@codex-kit/protocol";
import type { Shell, WireEvent } from "@codex-kit/protocol/internal";
import { attempt, withFolder, withShell, withTime } from "@codex-kit/protocol/internal";
import { type Decision, denialOf } from "../decision/decision.js";
import { readDecision } from "../decision/read.js";
import { withoutRejectedDenial } from "../decision/read-raw.js";
import { isBlockError } from "../define/block-error.js";
import type { HookErrorPhase } from "../define/config.js";
import { guardDescriptionOf } from "../define/guard-description.js";
import { type AnyHook, checkedOriginOf } from "../define/hook.js";
import { forgetSecrets } from "../secrets/shared-masker.js";
import { type Call, type CallKind, contextFor } from "./call.js";
import { Deadline } from "./deadline.js";
import { decideAfterFault, decideAfterThrow, type FailurePolicy } from "./failure-policy.js";
import { type Ending, HandlerRun, type Supervisor } from "./handler-run.js";
import { checkInput, parseInput } from "./input.js";
import type { Logger } from "./logger.js";
import { deadlineOf } from "./timeouts.js";

/** A call that has been decided. */
export interface DecidedCall {
  name: string;
  event: HookEventName;
  /** Undefined if the input could not be read. */
  input: HookInput | undefined;
  decision: Decision;
  durationMs: number;
}

/** How to run one call. */
export interface DispatchOptions {
  /** What reasons call the hook, such as its file's name. Default: the event's name. */
  name?: string;
  /** The milliseconds that the handler gets. Default: what its bundle would get under Codex. */
  deadline?: number;
  /** The logger of which the handler gets a child. Default: the shared `logger`. */
  logger?: Logger;
  /** Hears the decided call. What it throws is ignored. */
  record?: (call: DecidedCall) => void;
  /**
   * What only our own hosts pass.
   * @internal
   */
  host?: HostOptions;
}

export interface HostOptions
  extends Partial<Pick<Call, "describe" | "inheritedPolicy" | "hasLesserEntries" | "sentInput">> {
  /** Default: the name. */
  id?: string;
  /** Default: `"test"`. */
  kind?: CallKind;
  /** The milliseconds of the deadline that have passed already, as while Node started. */
  elapsed?: number;
  supervisor?: Supervisor;
  /** Set for a rule of a composition, whose input has been checked and logged already. */
  isRule?: boolean;
  /** The language of the call's command, for a call that was not made on this machine. */
  shell?: Shell;
  /** When a recorded call was made, in milliseconds since 1970. */
  time?: number;
  /** The folder in which a recorded command ran. */
  workdir?: string;
}

/** All that the steps of one call share. */
interface Dispatch {
  hook: AnyHook;
  event: WireEvent;
  call: Call;
  policy: FailurePolicy;
  input?: HookInput;
}

// A test that fakes timers must not stop a call from finishing.
const realSetImmediate = globalThis.setImmediate;

/**
 * Runs one call of a hook, with its deadline, its corrections and its failure policy. Every way to
 * run a hook goes through here, and calls can overlap. It does not apply the hook's matcher, and it
 * rejects only if it is given something that is not a hook.
 *
 * @param input - The input, the text of stdin, or a function that reads that text.
 * @example
 * const decision = await dispatch(guard, input, { name: "guard.ts" });
 * if (decision.kind === "deny") console.log(decision.reason);
 */
export async function dispatch(
  hook: AnyHook,
  input: HookInput | string | (() => string),
  options: DispatchOptions = {},
): Promise<Decision> {
  const { event, logger: sharedLogger } = checkedOriginOf(hook);
  const { name = event.name, logger = sharedLogger, host = {} } = options;
  const { id = name, kind = "test", elapsed, supervisor, describe, inheritedPolicy } = host;
  const { hasLesserEntries = guardDescriptionOf(hook) !== undefined, sentInput } = host;
  const deadline = new Deadline(options.deadline ?? deadlineOf(event.name, hook), elapsed);
  const { unexpectedError, onUnexpectedError } = hook;
  const state: Dispatch = {
    hook,
    event,
    call: {
      id,
      name,
      kind,
      hasLesserEntries,
      sentInput,
      deadline,
      supervisor,
      describe,
      inheritedPolicy,
    },
    policy: { name, event: event.name, logger, unexpectedError, onUnexpectedError, describe },
  };

  if (!host.isRule) forgetSecrets();
  let inputFault: Decision | undefined;
  if (host.isRule) state.input = input as HookInput;
  else inputFault = acceptInput(state, input);
  if (host.shell && state.input) state.input = withShell(state.input, host.shell);
  if (host.time && state.input) state.input = withTime(state.input, host.time);
  if (host.workdir && state.input) state.input = withFolder(state.input, host.workdir);
  let decision = inputFault ?? (await runHandler(state));
  // A composition sends its rule's rejected deny in a form that holds, and so does "block".
  const isSentAsWritten = !host.isRule && unexpectedError !== "block";
  if (decision.kind === "raw" && isSentAsWritten) decision = withoutRejectedDenial(decision);

  const durationMs = deadline.elapsed;
  const decided = { name, event: event.name, input: state.input, decision, durationMs };
  attempt(() => options.record?.(decided));
  return decision;
}

/** Reads and checks the input, and gives the call its logger. Returns a decision if that fails. */
function acceptInput(state: Dispatch, given: unknown): Decision | undefined {
  const { event, policy } = state;
  let phase: HookErrorPhase = "read";
  try {
    const read: unknown = typeof given === "function" ? given() : given;
    phase = "parse";
    const parsed = typeof read === "string" ? parseInput(read) : read;
    const { input, unexpectedFields } = checkInput(event, parsed);
    state.input = input;
    attempt(() => logStart(state, input, unexpectedFields));
    return undefined;
  } catch (error) {
    return decideAfterFault(policy, error, phase);
  }
}

function logStart({ event, policy }: Dispatch, input: HookInput, unexpectedFields: string[]): void {
  policy.logger = policy.logger.child();
  policy.logger.setContext(event.name, input);
  // `codex-kit run` finds the calls in a log by this mark.
  policy.logger.debug(`${policy.name} was called`, { callStarted: true });
  if (unexpectedFields.length > 0) {
    policy.logger.warn(`The input differs from its schema in ${unexpectedFields.join(", ")}`);
  }
}

async function runHandler(state: Dispatch): Promise<Decision> {
  const { hook, input, call, policy } = state;
  const context = contextFor(call, policy.logger);
  const run = new HandlerRun(() => hook(input as never, context), call.deadline, call.supervisor);
  const decision = decide(state, await run.ending);

  const denies = denialOf(decision) !== undefined;
  // One more turn of the event loop brings out a rejection that nothing handles.
  if (call.supervisor && !denies) await new Promise(realSetImmediate);

  const stray = run.takeStray();
  if (!stray) return decision;
  if (isBlockError(stray.error)) {
    return denies ? decision : decide(state, { kind: "stray", ...stray });
  }
  return decideAfterFault(policy, stray.error, "handler", decision);
}

function decide(state: Dispatch, ending: Ending): Decision {
  const { call, policy } = state;
  if (ending.kind === "returned") return readAnswer(state, ending.value);

  if (ending.kind === "stray" && isBlockError(ending.error)) {
    const replacement = call.replaceStrayBlock?.(ending.error.reason);
    if (replacement) return readAnswer(state, replacement);
  }
  return decideAfterThrow(policy, ending.error, "handler");
}

function readAnswer({ event, policy }: Dispatch, returned: unknown): Decision {
  try {
    return readDecision(event, returned, policy.name, (correction) => {
      attempt(() => policy.logger.warn(correction));
    });
  } catch (error) {
    return decideAfterThrow(policy, error, "serialize");
  }
}
