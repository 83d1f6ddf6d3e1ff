/** Why a turn failed. Codex sends only text, so this is read from the message. */
export type TurnFailureKind =
  | "rollout_budget_exhausted"
  | "usage_limit_reached"
  | "quota_exceeded"
  | "context_window_exceeded"
  | "unauthorized"
  | "invalid_request"
  | "rate_limited"
  | "overloaded"
  | "server_error"
  | "stream_disconnected"
  | "other";

/** A failed turn. */
export interface TurnFailure {
  kind: TurnFailureKind;
  message: string;
  /** Whether the same run may succeed if tried again soon. False for `other`, where nothing is known. */
  retryable: boolean;
}

// Anchored, since a message can go on to quote a server or a user. The first match wins.
const CAUSES: [TurnFailureKind, RegExp, retryable: boolean][] = [
  ["rollout_budget_exhausted", /^(shared rollout token budget exhausted|budget reached)/i, false],
  ["usage_limit_reached", /^You['’]ve hit your usage limit/i, false],
  ["quota_exceeded", /^Quota exceeded/i, false],
  ["context_window_exceeded", /^Codex ran out of room in the model['’]s context window/i, false],
  ["unauthorized", /^(unexpected status|exceeded retry limit, last status:) 40[13]\b/i, false],
  ["rate_limited", /^(unexpected status|exceeded retry limit, last status:) 429\b/i, true],
  ["rate_limited", /^(stream disconnected before completion: )?rate limit/i, true],
  ["overloaded", /^Selected model is at capacity/i, true],
  ["server_error", /^We['’]re currently experiencing high demand/i, true],
  ["server_error", /^(unexpected status|exceeded retry limit, last status:) 5\d\d\b/i, true],
  ["stream_disconnected", /^stream disconnected before completion/i, true],
  ["invalid_request", /^(unexpected status 4(00|04|22)\b|\{.*"invalid_request_error")/is, false],
  // 0.177.3 prints only the server's own sentence for a 400, so just the common one can be told.
  [
    "invalid_request",
    /^The .{0,100}model\b.{0,100} (does not exist|is not supported|requires a newer version)/i,
    false,
  ],
];

/** Classifies the message of a `turn.failed` event. */
export function classifyFailure(message: string): TurnFailure {
  const [kind = "other", , retryable = false] =
    CAUSES.find(([, pattern]) => pattern.test(message)) ?? [];
  return { kind, message, retryable };
}
