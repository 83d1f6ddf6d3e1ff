// Turns a Decision into what Codex reads: stdout, stderr and an exit code.
import type { HookAnswer } from "@codex-kit/protocol";
import type { WireEvent } from "@codex-kit/protocol/internal";
import { errorText } from "@codex-kit/protocol/internal";
import { EXIT_CODES, isBlockError } from "../define/block-error.js";
import type { UnexpectedErrorPolicy } from "../define/config.js";
import { type Fields, nest } from "../define/output.js";
import { type Decision, denialOf, type Fault, isSilent } from "./decision.js";
import { denyFields } from "./deny.js";
import { findingsOf } from "./findings.js";

/** A hook's answer. `denial` is the reason, if the answer refuses the call. */
export interface Answer extends HookAnswer {
  exitCode: number;
  denial?: string;
}

/** What is known of the way from a hook to Codex. */
export interface Channel {
  unexpectedError?: UnexpectedErrorPolicy;
  /** Set where Codex would not see exit code 2. On Windows, the shell turns it into 1. */
  losesExitCode?: boolean;
  /** Whether other text may come before the answer on stdout. Only a deny needs to ask. */
  mayHaveNoise?: () => boolean;
}

/** The part of an event's row that says how to answer it. */
export type AnsweredEvent = Pick<WireEvent, "name" | "denyField">;

// JSON.stringify writes a lone surrogate as an escape. An escaped backslash is matched as well, so
// that the letters after it are not mistaken for one.
const ESCAPED_BACKSLASH_OR_LONE_SURROGATE = /\\\\|\\ud[89a-f]../g;

export function encodeDecision(event: AnsweredEvent, decision: Decision, channel: Channel): Answer {
  if (isSilent(decision)) return emptyAnswer();
  if (decision.kind === "failed") return encodeFailure(decision.fault);
  return encodeOpinion(event, decision, channel);
}

function emptyAnswer(): Answer {
  return { stdout: "{}", stderr: "", exitCode: EXIT_CODES.SUCCESS };
}

function encodeOpinion(event: AnsweredEvent, decision: Decision, channel: Channel): Answer {
  const stdout = decision.kind === "raw" ? decision.stdout : serialize(event, decision);
  const denial = denialOf(decision);
  if (denial !== undefined && !channel.losesExitCode) {
    const exitCode = EXIT_CODES.BLOCK;
    if (decision.kind === "deny" && decision.form === "exit-code") {
      return { stdout: "", stderr: denial.toWellFormed(), exitCode, denial };
    }
    // Anything that the user's shell prints at start-up voids the JSON, but not the exit code.
    // Codex reads no JSON after exit code 2, so all that the deny says goes into its reason.
    if (channel.unexpectedError === "block" || channel.mayHaveNoise?.()) {
      const texts = [denial, decision.context, decision.systemMessage].filter(Boolean);
      return { stdout, stderr: texts.join("\n\n").toWellFormed(), exitCode, denial };
    }
  }
  return { stdout, stderr: diagnosticsOf(decision), exitCode: EXIT_CODES.SUCCESS, denial };
}

function encodeFailure({ error, stack, policy }: Fault): Answer {
  // A BlockError is a failure only on an event that cannot block. It exits with 2 there as well.
  if (isBlockError(error))
    return { stdout: "", stderr: errorText(error.reason), exitCode: EXIT_CODES.BLOCK };
  if (policy === "continue") return emptyAnswer();
  return { stdout: "", stderr: stack, exitCode: EXIT_CODES.ERROR };
}

/** What the hook's author needs to see and the model does not: corrections, and faults' stacks. */
export function diagnosticsOf(decision: Decision): string {
  let text = decision.kind === "raw" ? decision.stderr : "";
  for (const correction of decision.corrections ?? []) text += `${correction}\n`;
  for (const { fault } of findingsOf(decision)) {
    if (fault && fault.policy !== "continue") text += fault.stack;
  }
  return text;
}

function serialize(event: AnsweredEvent, decision: Decision): string {
  const nested = nest(event.name, fieldsFor(event, decision));
  return replaceLoneSurrogates(JSON.stringify(nested));
}

/** Codex rejects a whole answer if it holds half an emoji. */
export function replaceLoneSurrogates(json: string): string {
  if (!json.includes("\\ud")) return json;
  return json.replace(ESCAPED_BACKSLASH_OR_LONE_SURROGATE, (match) =>
    match === "\\\\" ? match : "\uFFFD",
  );
}

/** A decision as the flat options of an output builder. */
export function fieldsFor(event: AnsweredEvent, decision: Decision): Fields {
  const common = {
    systemMessage: decision.systemMessage,
    additionalContext: decision.context,
    ...decision.inertFields,
  };
  switch (decision.kind) {
    case "deny": {
      const denyField = decision.form === "legacy-json" ? "decision" : event.denyField;
      return { ...common, ...denyFields(denyField, decision.reason) };
    }
    case "stop":
      return { ...common, stopReason: decision.reason, continue: false };
    case "rewrite":
      return { ...common, permissionDecision: "allow", updatedInput: decision.input };
    case "approve":
      return { ...common, behavior: "allow" };
    default:
      return common;
  }
}
