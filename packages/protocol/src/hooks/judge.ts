import { outputChecks } from "../generated/hook-outputs.js";
import { HOOK_EVENT_NAMES, HOOK_EVENTS, type HookEventName, isHookEventName } from "./events.js";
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

function blocked(
  reason: string | undefined,
  tidy: (text: string) => string = trimLikeCodex,
): Verdict {
  if (reason == null || isBlank(reason)) return failed("a block needs a reason that is not blank");
  return { status: "blocked", decision: "deny", reason: tidy(reason) };
}

/**
 * Says what Codex will make of a hook's answer, for a handler with no `onFailure`.
 *
 * @example
 * judgeHook("PreToolUse", { stdout: "", stderr: "Not here.", exitCode: 2 }).status; // "blocked"
 */
export function judgeHook(event: HookEventName, { stdout, stderr, exitCode }: HookAnswer): Verdict {
  if (!isHookEventName(event))
    throw new TypeError(`"${event}" is not one of ${HOOK_EVENT_NAMES.join(", ")}.`);
  const facts = HOOK_EVENTS[event];
  if (exitCode === 2 && facts.canBlock) return blocked(stderr.toWellFormed());
  if (exitCode !== 0)
    return failed(
      exitCode === null ? "the hook was killed" : `the hook exited with code ${exitCode}`,
    );

  const text = trimLikeCodex(stdout.toWellFormed());
  if (text === "" || facts.observesOnly) return noOpinion();
  if (!/^[[{]/.test(text)) {
    if (facts.plainText === "rejected") return failed("stdout is not JSON");
    return facts.plainText === "context" ? { ...noOpinion(), context: text } : noOpinion();
  }
  const output = parseLikeCodex(text);
  if (output === undefined) return failed("stdout is not one JSON value that Codex can read");
  if (!outputChecks.get(event)?.(output))
    return failed(`stdout has a field or a value that ${event} does not take`);
  return judgeOutput(event, output as Output);
}

/** Unlike JSON.parse, Codex refuses deep nesting, lone surrogates and numbers out of range. */
function parseLikeCodex(text: string): unknown {
  const isReadable = (value: unknown): boolean => {
    if (typeof value === "string") return value.isWellFormed();
    if (typeof value === "number") return Number.isFinite(value);
    return Object.entries(value ?? {}).every(
      ([key, inner]) => key.isWellFormed() && isReadable(inner),
    );
  };
  try {
    const value: unknown = JSON.parse(text);
    return !nestsDeeperThan(value, MAX_ANSWER_DEPTH) && isReadable(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function judgeOutput(event: HookEventName, output: Output): Verdict {
  const verdict = decide(event, output);
  const context = output.hookSpecificOutput?.additionalContext;
  if (context != null && verdict.status !== "failed") verdict.context = context;
  if (output.systemMessage != null) verdict.systemMessage = output.systemMessage;
  return verdict;
}

function decide(event: HookEventName, output: Output): Verdict {
  if (event === "PreToolUse" || event === "PermissionRequest") {
    if (output.continue === false) return unsupported("continue: false");
    if (output.stopReason != null) return unsupported("stopReason");
    if (output.suppressOutput) return unsupported("suppressOutput");
    return event === "PreToolUse" ? decideToolUse(output) : decidePermission(output);
  }
  if (output.continue === false && HOOK_EVENTS[event].canStop) {
    return {
      status: "stopped",
      decision: "none",
      ...(output.stopReason != null && { reason: output.stopReason }),
    };
  }
  if (event === "PostToolUse") {
    if (output.suppressOutput) return unsupported("suppressOutput");
    if (output.hookSpecificOutput?.updatedMCPToolOutput != null)
      return unsupported("updatedMCPToolOutput");
    if (output.reason != null && !output.decision)
      return unsupported("a reason without a decision");
  }
  if (output.decision !== "block") return noOpinion();
  return HOOK_EVENTS[event].isGuard
    ? blocked(output.reason, (untrimmed) => untrimmed)
    : blocked(output.reason);
}

function decideToolUse({ decision, reason, hookSpecificOutput }: Output): Verdict {
  const { permissionDecision, permissionDecisionReason, updatedInput } = hookSpecificOutput ?? {};
  if (updatedInput != null) {
    if (permissionDecision !== "allow") return unsupported("updatedInput without allow");
    return { status: "completed", decision: "allow", updatedInput };
  }
  if (permissionDecision === "deny") return blocked(permissionDecisionReason);
  if (permissionDecision)
    return unsupported(permissionDecision === "ask" ? "ask" : "allow without updatedInput");
  if (permissionDecisionReason != null) return unsupported("a reason without a decision");
  // The older fields count only when the newer ones say nothing.
  if (decision) return decision === "block" ? blocked(reason) : unsupported("approve");
  return reason == null ? noOpinion() : unsupported("a reason without a decision");
}

function decidePermission({ hookSpecificOutput }: Output): Verdict {
  const decision = hookSpecificOutput?.decision;
  if (!decision) return noOpinion();
  if (decision.updatedInput != null) return unsupported("updatedInput");
  if (decision.updatedPermissions != null) return unsupported("updatedPermissions");
  if (decision.interrupt) return unsupported("interrupt");
  if (decision.behavior === "allow") return { status: "completed", decision: "allow" };
  return blocked(trimLikeCodex(decision.message ?? "") || "PermissionRequest hook denied approval");
}
