import { outputChecks } from "../generated/hook-outputs.js";
import {
  HOOK_EVENT_NAMES,
  HOOK_EVENTS,
  type HookEventFacts,
  type HookEventName,
  isHookEventName,
} from "./events.js";
import { isBlank, MAX_ANSWER_DEPTH, nestsDeeperThan, trimLikeCodex } from "./json-rules.js";
import type { HookAnswer, HookWireOutput, Verdict } from "./types.js";

type Specific<Event extends "PreToolUse" | "PermissionRequest" | "PostToolUse"> = Omit<
  NonNullable<HookWireOutput<Event>["hookSpecificOutput"]>,
  "hookEventName"
>;

/** Any event's valid answer. An optional field may also be null. */
type Output = Omit<HookWireOutput<"PreToolUse">, "hookSpecificOutput"> & {
  hookSpecificOutput?: Specific<"PreToolUse"> &
    Specific<"PermissionRequest"> &
    Specific<"PostToolUse">;
};

const noOpinion = (): Verdict => ({ status: "completed", decision: "none" });
const failed = (error: string): Verdict => ({ status: "failed", decision: "none", error });
const unsupported = (what: string): Verdict =>
  failed(`Codex does not support ${what} on this event`);

/** The reason that Codex gives for a denied approval when the hook gave none. */
const DEFAULT_DENIED_APPROVAL = "PermissionRequest hook denied approval";

function blocked(reason: string | undefined, { keepsSpace = false } = {}): Verdict {
  if (reason == null || isBlank(reason)) return failed("a block needs a reason that is not blank");
  return {
    status: "blocked",
    decision: "deny",
    reason: keepsSpace ? reason : trimLikeCodex(reason),
  };
}

/**
 * Says what Codex will make of a hook's answer, for a handler with no `onFailure`.
 *
 * @example
 * judgeHook("PreToolUse", { stdout: "", stderr: "Not here.", exitCode: 2 }).status; // "blocked"
 */
export function judgeHook(event: HookEventName, { stdout, stderr, exitCode }: HookAnswer): Verdict {
  if (!isHookEventName(event)) {
    throw new TypeError(`"${event}" is not one of ${HOOK_EVENT_NAMES.join(", ")}.`);
  }
  const facts = HOOK_EVENTS[event];
  if (exitCode === 2 && facts.canBlock) return blocked(stderr.toWellFormed());
  if (exitCode === null) return failed("the hook was killed");
  if (exitCode !== 0) return failed(`the hook exited with code ${exitCode}`);

  const text = trimLikeCodex(stdout.toWellFormed());
  if (text === "" || facts.observesOnly) return noOpinion();
  const looksLikeJson = text.startsWith("{") || text.startsWith("[");
  if (!looksLikeJson) return judgePlainText(facts, text);

  const output = parseLikeCodex(text);
  if (output === undefined) return failed("stdout is not one JSON value that Codex can read");
  if (!outputChecks.get(event)?.(output)) {
    return failed(`stdout has a field or a value that ${event} does not take`);
  }
  return judgeOutput(facts, output as Output);
}

function judgePlainText({ plainText }: HookEventFacts, text: string): Verdict {
  if (plainText === "rejected") return failed("stdout is not JSON");
  if (plainText === "context") return { ...noOpinion(), context: text };
  return noOpinion();
}

/** Unlike JSON.parse, Codex refuses deep nesting, lone surrogates and numbers out of range. */
function parseLikeCodex(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (nestsDeeperThan(value, MAX_ANSWER_DEPTH) || !hasValidScalars(value)) return undefined;
  return value;
}

function hasValidScalars(value: unknown): boolean {
  if (typeof value === "string") return value.isWellFormed();
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null) return true;
  return Object.entries(value).every(
    ([key, inner]) => key.isWellFormed() && hasValidScalars(inner),
  );
}

function judgeOutput(facts: HookEventFacts, output: Output): Verdict {
  const verdict = facts.gatesToolCall ? decideGate(facts, output) : decideOther(facts, output);
  const context = output.hookSpecificOutput?.additionalContext;
  if (context != null && verdict.status !== "failed") verdict.context = context;
  if (output.systemMessage != null) verdict.systemMessage = output.systemMessage;
  return verdict;
}

/** Decides an event that gates a tool call. Codex parses the common fields there, but rejects them. */
function decideGate({ denyField }: HookEventFacts, output: Output): Verdict {
  if (output.continue === false) return unsupported("continue: false");
  if (output.stopReason != null) return unsupported("stopReason");
  if (output.suppressOutput) return unsupported("suppressOutput");
  return denyField === "behavior" ? decideByBehavior(output) : decideByPermissionDecision(output);
}

function decideOther(facts: HookEventFacts, output: Output): Verdict {
  if (output.continue === false && facts.canStop) return stopped(output.stopReason);
  if (facts.replacesOutput) {
    const field = unsupportedAfterToolCall(output);
    if (field) return unsupported(field);
  }
  if (output.decision !== "block") return noOpinion();
  // Codex trims the reason on a stop event, and passes that of a guard on as it is.
  return blocked(output.reason, { keepsSpace: facts.isGuard });
}

function stopped(reason: string | undefined): Verdict {
  if (reason == null) return { status: "stopped", decision: "none" };
  return { status: "stopped", decision: "none", reason };
}

function unsupportedAfterToolCall(output: Output): string | undefined {
  if (output.suppressOutput) return "suppressOutput";
  if (output.hookSpecificOutput?.updatedMCPToolOutput != null) return "updatedMCPToolOutput";
  if (output.reason != null && !output.decision) return "a reason without a decision";
  return undefined;
}

function decideByPermissionDecision({ decision, reason, hookSpecificOutput }: Output): Verdict {
  const { permissionDecision, permissionDecisionReason, updatedInput } = hookSpecificOutput ?? {};
  if (updatedInput != null) {
    if (permissionDecision !== "allow") return unsupported("updatedInput without allow");
    return { status: "completed", decision: "allow", updatedInput };
  }
  if (permissionDecision === "deny") return blocked(permissionDecisionReason);
  if (permissionDecision === "ask") return unsupported("ask");
  if (permissionDecision === "allow") return unsupported("allow without updatedInput");
  if (permissionDecisionReason != null) return unsupported("a reason without a decision");

  // The older `decision` and `reason` count only when the newer fields say nothing.
  if (decision === "block") return blocked(reason);
  if (decision === "approve") return unsupported("approve");
  if (reason != null) return unsupported("a reason without a decision");
  return noOpinion();
}

function decideByBehavior({ hookSpecificOutput }: Output): Verdict {
  const decision = hookSpecificOutput?.decision;
  if (!decision) return noOpinion();
  if (decision.updatedInput != null) return unsupported("updatedInput");
  if (decision.updatedPermissions != null) return unsupported("updatedPermissions");
  if (decision.interrupt) return unsupported("interrupt");
  if (decision.behavior === "allow") return { status: "completed", decision: "allow" };
  return blocked(trimLikeCodex(decision.message ?? "") || DEFAULT_DENIED_APPROVAL);
}
