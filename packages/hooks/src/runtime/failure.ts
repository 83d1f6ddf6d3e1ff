import type { HookAnswer, HookEventName } from "@codex-kit/protocol";
import { attempt, errorText } from "../attempt.js";
import type { HookErrorPhase, HookSettings } from "../define/config.js";
import { type Fields, nest } from "../define/output.js";
import type { Logger } from "../logger.js";
import { denyFields } from "./honour.js";

/** A hook's answer, which a later fault may still change unless it has a `denial`. */
export interface Answer extends HookAnswer {
  exitCode: number;
  denial?: string;
}

/** What a call needs from whatever carries it: a process, a test or a server. */
export interface Host extends Pick<HookSettings, "unexpectedError" | "onUnexpectedError"> {
  /** What reasons call the hook, such as its file's name. */
  name: string;
  hookEventName: HookEventName;
  logger: Logger;
  /** On Windows the shell turns exit code 2 into 1. */
  losesExitCode?: boolean;
  /** Runs the handler up to its first `await`. */
  bounded?: <Result>(run: () => Result) => Result;
  /** Prints an error with its stack. */
  describe?: (error: unknown) => string;
}

const ESCAPED_BACKSLASH_OR_LONE_SURROGATE = /\\\\|\\ud[89a-f]../g;

/** Codex rejects a whole answer over half an emoji. */
export function wellFormed(json: string): string {
  return json.replace(ESCAPED_BACKSLASH_OR_LONE_SURROGATE, (match) =>
    match.length > 2 ? "\uFFFD" : match,
  );
}

export function serialize(hookEventName: HookEventName, fields: Fields): string {
  return JSON.stringify(nest(hookEventName, fields));
}

export function denyAnswer({ hookEventName }: Host, denial: string, stderr = ""): Answer {
  const stdout = wellFormed(serialize(hookEventName, denyFields(hookEventName, denial)));
  return { stdout, stderr, exitCode: 0, denial };
}

/** Reports a fault and applies the policy. An answer that was already `decided` survives if it denies. */
export function recover(
  host: Host,
  error: unknown,
  phase: HookErrorPhase,
  decided?: Answer,
): Answer {
  const stack = `${attempt(() => host.describe?.(error) ?? (error as Error).stack) ?? errorText(error)}\n`;
  attempt(() => host.onUnexpectedError?.(error, phase));
  attempt(() => host.logger.logError(error, `${host.name} failed`, { phase, stack }));
  // With exit code 2, stderr is the reason.
  if (decided?.denial)
    return decided.exitCode === 2 ? decided : { ...decided, stderr: decided.stderr + stack };
  if (host.unexpectedError === "block") {
    return denyAnswer(
      host,
      `Denied, since the hook ${host.name} failed (${phase}): ${errorText(error)}`,
      stack,
    );
  }
  if (host.unexpectedError !== "continue")
    return { stdout: "", stderr: (decided?.stderr ?? "") + stack, exitCode: 1 };
  return (phase === "cleanup" && decided) || { stdout: "{}", stderr: "", exitCode: 0 };
}
