import { HOOK_EVENTS, type HookEventName, isHookEventName, judgeHook } from "@codex-kit/protocol";
import { asWarning, type Diagnostic, diagnostic, isError } from "../diagnostics/diagnostic.js";
import { type Call, callCommand } from "../run/call-command.js";
import { isTrusted } from "./check-trust.js";
import { variablesFromCodex } from "./configured-hooks.js";
import type { Examination, ExaminedHook } from "./examine.js";
import { excerptOf, hookShell } from "./login-shell.js";
import { harmlessInput } from "./probe-input.js";

/** Codex's default timeout is ten minutes, which is too long to wait for a diagnosis. */
const MAX_WAIT_SECONDS = 60;
const MAX_FAULT_LENGTH = 300;
/** What our fail-closed commands print when the hook itself could not answer. */
const FALLBACK_MESSAGE = /could not run\..*\(exit code \d+\)/;
const STACK_TRACE = /^\s+at .*:\d+:\d+\)?$|^Traceback \(most recent call last\)/m;

/** What came of trying one hook. */
export interface ProbeResult {
  place: string;
  outcome: "passed" | "failed" | "skipped";
  /** Why the hook was skipped. */
  reason?: string;
}

/**
 * Runs each trusted hook once on a harmless input, and adds what goes wrong to the examination.
 *
 * @param askedEvents - The events to try besides those whose hooks only judge an input.
 */
export async function probeHooks(
  examination: Examination,
  askedEvents: readonly HookEventName[],
  cwd: string,
): Promise<ProbeResult[]> {
  const results: ProbeResult[] = [];
  for (const hook of examination.hooks) {
    const { place } = hook;
    const outcome = await probeHook(hook, askedEvents, examination.shell.output, cwd);
    if ("skipped" in outcome) {
      results.push({ place, outcome: "skipped", reason: outcome.skipped });
      continue;
    }

    const { finding } = outcome;
    if (finding) examination.findings.push(finding);
    if (finding && isError(finding)) hook.willRun = false;
    results.push({ place, outcome: hook.willRun ? "passed" : "failed" });
  }
  return results;
}

async function probeHook(
  hook: ExaminedHook,
  askedEvents: readonly HookEventName[],
  shellOutput: string,
  cwd: string,
): Promise<{ skipped: string } | { finding: Diagnostic | undefined }> {
  const { event, listing, place } = hook;
  if (!listing || !isTrusted(listing)) return { skipped: "Codex does not list it as trusted" };
  if (!hook.willRun) return { skipped: "it will not run" };
  // The command comes from Codex's listing, since that is the text which the trust covers.
  const { command, timeoutSec = MAX_WAIT_SECONDS } = listing;
  if (!command) return { skipped: "it is not a command" };
  if (!isHookEventName(event)) return { skipped: "its event is newer than codex-kit" };
  if (!onlyJudges(event) && !askedEvents.includes(event)) {
    return { skipped: `it may do real work; --probe-event ${event} runs it` };
  }
  const input = await harmlessInput(event, listing.matcher, cwd);
  if (!input) return { skipped: "no sample input fits its matcher" };

  const seconds = Math.min(timeoutSec, MAX_WAIT_SECONDS);
  const call = await callCommand({ command }, JSON.stringify(input), {
    cwd,
    timeoutMs: seconds * 1000,
    shell: hookShell(),
    variables: variablesFromCodex(hook),
  });
  if (call.timedOut) {
    const finding = diagnostic("probe-timed-out", place, { seconds: String(seconds) });
    return { finding: seconds < timeoutSec ? asWarning(finding) : finding };
  }

  // What the shell prints is reported once, and not again for each hook.
  const stdout = call.stdout.replace(shellOutput, "");
  return { finding: checkAnswer(event, { ...call, stdout }, place) };
}

/** Hooks that come after a tool call often format or record what it did, so they do not count. */
function onlyJudges(event: HookEventName): boolean {
  const { isGuard = false, replacesOutput } = HOOK_EVENTS[event];
  return isGuard && !replacesOutput;
}

function checkAnswer(event: HookEventName, call: Call, place: string): Diagnostic | undefined {
  const { status, reason = "", error = "" } = judgeHook(event, call);
  // A hook that fails closed turns its crash into a block, which Codex cannot tell from any other.
  const showsCrash = FALLBACK_MESSAGE.test(call.stderr) || STACK_TRACE.test(call.stderr);
  if (call.fault || (status === "blocked" && showsCrash)) {
    return diagnostic("probe-crashed", place, { fault: faultLine(call.fault || call.stderr) });
  }
  if (status === "failed" && call.exitCode !== 0) {
    const fault = `${error}. ${faultLine(call.stderr)}`.trimEnd();
    return diagnostic("probe-crashed", place, { fault });
  }
  if (status === "failed") return diagnostic("probe-answer-rejected", place, { reason: error });
  if (status === "completed" && isIgnored(event, call.stdout)) {
    return diagnostic("probe-answer-ignored", place, { output: excerptOf(call.stdout) });
  }
  if (status !== "completed" && HOOK_EVENTS[event].isGuard) {
    return diagnostic("probe-denied", place, { reason: faultLine(reason) });
  }
  return undefined;
}

function isIgnored(event: HookEventName, stdout: string): boolean {
  const { observesOnly, plainText } = HOOK_EVENTS[event];
  const isPlainText = /^[ \t\r\n]*[^{ \t\r\n]/.test(stdout);
  if (observesOnly || !isPlainText) return false;
  if (plainText !== "context") return true;
  // Plain text is a fine answer here, unless it hides an answer in JSON.
  return /"(hookSpecificOutput|decision|continue|systemMessage)"\s*:/.test(stdout);
}

/** Picks the line that best says what went wrong. */
function faultLine(text: string): string {
  const lines = text.trim().split("\n");
  const line = lines.find((each) => /^[\w.]*(Error|Exception)\b/.test(each)) ?? lines[0] ?? "";
  return line.slice(0, MAX_FAULT_LENGTH);
}
