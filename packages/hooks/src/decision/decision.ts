import type { HookErrorPhase, UnexpectedErrorPolicy } from "../define/config.js";

/** Something that went wrong in a hook, or in the runtime around it. */
export interface Fault {
  error: unknown;
  phase: HookErrorPhase;
  /** The error as it is printed, with its stack. */
  stack: string;
  /** The failure policy that was applied to it. */
  policy: UnexpectedErrorPolicy;
}

/** One thing that a hook concluded about a call. Each becomes a record in the decision log. */
export interface Finding {
  outcome:
    | "denied"
    | "stopped"
    | "rewritten"
    | "approved"
    | "allowed"
    | "saved"
    | "masked"
    | "would-deny"
    | "unchecked"
    | "gave-up"
    | "failed";
  /** The id or name of the rule that it comes from. */
  rule?: string;
  reason?: string;
  /** The id of the save, if the outcome is `saved`. */
  save?: string;
  fault?: Fault;
  /** The command as `commandSubject` gives it, from a hook that has parsed it anyway. */
  subject?: string;
}

/** What any kind of decision can carry. */
export interface DecisionDetails {
  /** Text for the model. */
  context?: string;
  /** Text for the user. */
  systemMessage?: string;
  /** What the hook's rules concluded, including what they only observed or could not check. */
  findings?: Finding[];
  /** A sentence for each answer that had to be changed before Codex would honour it. */
  corrections?: string[];
  /** Fields that Codex accepts and does not act on. They are sent as the author wrote them. */
  inertFields?: Record<string, unknown>;
}

/** The hook refuses: it denies a tool call, blocks a prompt, or keeps the model working. */
export interface DenyDecision extends DecisionDetails {
  kind: "deny";
  reason: string;
  /** The first rule that denied, if the hook has rules. */
  rule?: string;
  /** Set when the hook broke and its policy turned that into a deny. */
  fault?: Fault;
  /** Set when the author chose the older `decision: "block"`, or threw a `BlockError`. */
  form?: "legacy-json" | "exit-code";
}

/** The hook returned `rawOutput`, which is sent exactly as written. */
export interface RawDecision extends DecisionDetails {
  kind: "raw";
  stdout: string;
  stderr: string;
  /** The reason, if the text asks for a deny. */
  denial?: string;
  /** Why Codex would reject the text, if it asks for a deny. */
  rejection?: string;
}

/** What a hook decided about one call, after corrections and the failure policy. */
export type Decision =
  | DenyDecision
  | RawDecision
  | (DecisionDetails &
      (
        | { kind: "none" | "approve" }
        | { kind: "stop"; reason: string | undefined }
        | { kind: "rewrite"; input: unknown }
        | { kind: "failed"; fault: Fault }
      ));

/** The reason, if the decision refuses the call. */
export function denialOf(decision: Decision): string | undefined {
  if (decision.kind === "deny") return decision.reason;
  return decision.kind === "raw" ? decision.denial : undefined;
}

/**
 * Whether there is nothing at all to send or to record. Most calls end this way, and they start
 * faster if V8 never has to compile the code for other answers.
 */
export function isSilent(decision: Decision): boolean {
  return decision.kind === "none" && Object.keys(decision).length === 1;
}
