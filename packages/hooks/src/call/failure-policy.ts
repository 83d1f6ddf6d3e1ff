import type { HookEventName } from "@codex-kit/protocol";
import { attempt, errorText, HOOK_EVENTS } from "@codex-kit/protocol/internal";
import { type Decision, denialOf, type Fault } from "../decision/decision.js";
import { usableReason } from "../decision/deny.js";
import { type BlockError, EXIT_CODES, isBlockError } from "../define/block-error.js";
import { deniesByDefault, type HookErrorPhase, type HookSettings } from "../define/config.js";
import { maskSecrets } from "../secrets/index.js";
import type { Logger } from "./logger.js";

const ADVISORY_HINT = 'If it only advises, its author should set unexpectedError: "continue".';

/** What the failure policy needs to know of a hook. A host has it before the hook has loaded. */
export interface FailurePolicy extends Pick<HookSettings, "unexpectedError" | "onUnexpectedError"> {
  /** What reasons call the hook, such as its file's name. */
  name: string;
  event: HookEventName;
  logger: Logger;
  /** Prints an error with its stack. */
  describe?: (error: unknown) => string;
}

/** Decides a call in which something was thrown. A `BlockError` blocks, and all else is a fault. */
export function decideAfterThrow(
  policy: FailurePolicy,
  error: unknown,
  phase: HookErrorPhase,
): Decision {
  if (!isBlockError(error)) return decideAfterFault(policy, error, phase);
  if (HOOK_EVENTS[policy.event].canBlock) return block(policy, error);
  return { kind: "failed", fault: toFault(policy, error, phase) };
}

function block({ name, logger }: FailurePolicy, error: BlockError): Decision {
  const reason = usableReason([error.reason], name);
  if (reason !== error.reason) {
    attempt(() => logger.warn("A BlockError had no usable reason, and was given one"));
  }
  return { kind: "deny", reason, form: "exit-code" };
}

/**
 * Decides a call in which the hook called `process.exit`. With the default policy, exit code 2 is a
 * block, as it is in any script, and what the hook printed is the reason.
 */
export function decideAfterExit(policy: FailurePolicy, code: number, printed: string): Decision {
  const { name, unexpectedError = "error" } = policy;
  if (code === EXIT_CODES.BLOCK && unexpectedError === "error") {
    return { kind: "deny", reason: usableReason([printed], name), form: "exit-code" };
  }
  const error = new Error(`It called process.exit(${code}) instead of returning`);
  return decideAfterFault(policy, error, "handler");
}

/**
 * Reports a fault and applies the policy to it.
 *
 * @param earlier - What the hook had decided before the fault. A deny survives under every policy.
 */
export function decideAfterFault(
  policy: FailurePolicy,
  error: unknown,
  phase: HookErrorPhase,
  earlier?: Decision,
): Decision {
  const { name, logger } = policy;
  const fault = toFault(policy, error, phase);
  attempt(() => policy.onUnexpectedError?.(error, phase));
  attempt(() => logger.logError(error, `${name} failed`, { phase, stack: fault.stack }));

  // Under "continue", a failure to clean up does not cost the hook its answer either.
  const keepsAnyAnswer = phase === "cleanup" && fault.policy === "continue";
  if (earlier && (denialOf(earlier) !== undefined || keepsAnyAnswer)) {
    const finding = { outcome: "failed", reason: errorText(error), fault } as const;
    return { ...earlier, findings: [...(earlier.findings ?? []), finding] };
  }
  if (fault.policy === "block") {
    const reason = `Denied, since the hook ${name} failed (${phase}): ${errorText(error)}`;
    return { kind: "deny", reason, fault };
  }
  if (deniesByDefault(policy.event, policy)) {
    // The model reads this stack, and an error's properties can hold a request's credentials.
    const reason = `Denied, since the hook ${name} failed (${phase}). ${ADVISORY_HINT}\n${maskSecrets(fault.stack)}`;
    return { kind: "deny", reason, form: "exit-code", fault };
  }
  return { kind: "failed", fault };
}

/** The last phase of a call. It comes before the answer is sent, so its failure can still deny. */
export function closeLogger(policy: FailurePolicy, decision: Decision): Decision {
  try {
    policy.logger.clearContext();
    policy.logger.close();
    return decision;
  } catch (error) {
    return decideAfterFault(policy, error, "cleanup", decision);
  }
}

function toFault(policy: FailurePolicy, error: unknown, phase: HookErrorPhase): Fault {
  const stack = attempt(() => policy.describe?.(error) ?? (error as Error).stack);
  return {
    error,
    phase,
    stack: `${stack ?? errorText(error)}\n`,
    policy: policy.unexpectedError ?? "error",
  };
}
