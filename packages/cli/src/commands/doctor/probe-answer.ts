import { HOOK_EVENTS, type HookEventName, judgeHook } from "@codex-kit/protocol";
import { type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import type { Call } from "../run/call-command.js";
import { excerptOf } from "./login-shell.js";

const MAX_FAULT_LENGTH = 300;
/** What our fail-closed commands print when the hook itself could not answer. */
const FALLBACK_MESSAGE = /could not run\..*\(exit code \d+\)/;
const STACK_TRACE = /^\s+at .*:\d+:\d+\)?$|^Traceback \(most recent call last\)/m;
/** How the reason begins when one of our hooks, or a rule of it, denies because it broke. */
const DENIED_FOR_FAULT = /^Denied, since the \w+ .* failed/;
/** Output whose first character, after any blanks, does not open a JSON object. */
const PLAIN_TEXT = /^[ \t\r\n]*[^{ \t\r\n]/;
const KEY_OF_ANSWER = /"(hookSpecificOutput|decision|continue|systemMessage)"\s*:/;
/** A line such as `TypeError: …` or `json.JSONDecodeError: …`. */
const ERROR_LINE = /^[\w.]*(Error|Exception)\b/;

/** Judges a hook's answer to a harmless input. */
export function checkAnswer(
  event: HookEventName,
  call: Call,
  place: string,
): Diagnostic | undefined {
  const { status, reason = "", error = "" } = judgeHook(event, call);
  // A hook that fails closed turns its crash into a block, which Codex cannot tell from any other.
  const showsCrash = FALLBACK_MESSAGE.test(call.stderr) || STACK_TRACE.test(call.stderr);
  if (call.fault || (status === "blocked" && showsCrash)) {
    return diagnostic("probe-crashed", place, { fault: faultLine(call.fault || call.stderr) });
  }
  // A resident hook has no stderr, so its crash shows only in the reason.
  if (DENIED_FOR_FAULT.test(reason)) {
    return diagnostic("probe-crashed", place, { fault: faultLine(reason) });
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
  if (observesOnly || !PLAIN_TEXT.test(stdout)) return false;
  if (plainText !== "context") return true;
  // Plain text is a fine answer here, unless it hides an answer in JSON.
  return KEY_OF_ANSWER.test(stdout);
}

/** Picks the line that best says what went wrong. */
export function faultLine(text: string): string {
  const lines = text.trim().split("\n");
  const line = lines.find((each) => ERROR_LINE.test(each)) ?? lines[0] ?? "";
  return line.slice(0, MAX_FAULT_LENGTH);
}
