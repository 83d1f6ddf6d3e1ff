import { retryDelayIn, retryTimeIn } from "./retry-time.js";

/** Why a turn failed. Codex sends only text, so the kind is read from the message. */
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
  /** Whether the same run may succeed if it is tried again soon. It is false for `other`. */
  retryable: boolean;
  /**
   * The time that the message gives for another try, in ISO 8601. Codex prints local time to the
   * minute, and leaves out today's date. So this is only right in the time zone of the run and, if
   * the message has no date, on the day of the run.
   */
  retryAt?: string;
  /** The wait that the message asks for, in milliseconds from the failure. */
  retryAfterMs?: number;
}

const RETRYABLE_KINDS: ReadonlySet<TurnFailureKind> = new Set([
  "rate_limited",
  "overloaded",
  "server_error",
  "stream_disconnected",
]);

/**
 * The messages of Codex's error type (codex-rs/protocol/src/error.rs), and of the servers that it
 * quotes. Each pattern is anchored, because a message can go on to quote a server or a user. The
 * first kind with a match wins, so the catch-all for a broken stream comes last.
 */
const MESSAGES_BY_KIND: [TurnFailureKind, RegExp[]][] = [
  ["rollout_budget_exhausted", [/^shared rollout token budget exhausted/i, /^budget reached/i]],
  [
    "usage_limit_reached",
    [/^You['’]ve hit your usage limit/i, /^To use Codex with your ChatGPT plan, upgrade/i],
  ],
  [
    "quota_exceeded",
    [
      /^Quota exceeded/i,
      /^Your workspace is out of credits/i,
      /^You hit your spend cap/i,
      /^Your API \w+ has reached its spend limit/i,
      /^(stream disconnected before completion: )?You exceeded your current quota/i,
      /^\{.*"code": ?"(insufficient_quota|billing_hard_limit_reached)"/s,
    ],
  ],
  [
    "context_window_exceeded",
    [
      /^Codex ran out of room in the model['’]s context window/i,
      /^(stream disconnected before completion: )?Your input exceeds the context window/i,
      /^\{.*"code": ?"context_length_exceeded"/s,
    ],
  ],
  [
    "unauthorized",
    [/^Your access token could not be refreshed/i, /^Missing environment variable: /i],
  ],
  [
    "overloaded",
    [
      /^Selected model is at capacity/i,
      /^Flex capacity unavailable/i,
      /^Policy-restricted capacity (is )?unavailable/i,
    ],
  ],
  [
    "server_error",
    [/^We['’]re currently experiencing high demand/i, /^internal error; agent loop died/i],
  ],
  // A request that is larger than a whole minute's allowance is refused however long one waits.
  [
    "invalid_request",
    [/^(rate limit exceeded|stream disconnected before completion): Request too large for /i],
  ],
  [
    "rate_limited",
    [/^rate limit/i, /^stream disconnected before completion: (.{0,500} )?rate limit/is],
  ],
  [
    "invalid_request",
    [
      // Codex prints the body of an HTTP 400 as it is, with no status before it.
      /^\{\s*"/,
      // For an unknown model, Codex 0.177.3 prints only the server's sentence.
      /^The .{0,100}model\b.{0,100} (does not exist|is not supported|requires a newer version)/i,
      /^stream disconnected before completion: .{0,100}reason: content_filter/i,
      /^This (request|content) (has been|was) flagged for/i,
      /^Invalid prompt: /i,
      /^(Image poisoning|Invalid image in your last message)/i,
      /^(duplicate tool|unsupported operation|no thread with id): /i,
      /^agent thread limit reached/i,
    ],
  ],
  [
    "stream_disconnected",
    [
      /^stream disconnected before completion/i,
      /^Connection failed: /i,
      /^Error while reading the server response/i,
      /^request timed out/i,
    ],
  ],
];

const HTTP_STATUS = /^(?:unexpected status|exceeded retry limit, last status:) (\d{3})\b/i;

const KINDS_BY_STATUS: ReadonlyMap<number, TurnFailureKind> = new Map([
  [401, "unauthorized"],
  [402, "quota_exceeded"],
  [403, "unauthorized"],
  [407, "unauthorized"],
  [408, "stream_disconnected"],
  [429, "rate_limited"],
]);

/** Classifies the message of a `turn.failed` event. */
export function classifyFailure(message: string): TurnFailure {
  const kind = kindOf(message);
  const failure: TurnFailure = { kind, message, retryable: RETRYABLE_KINDS.has(kind) };

  const retryTime = retryTimeIn(message);
  if (retryTime) failure.retryAt = retryTime.toISOString();
  const retryDelay = retryDelayIn(message);
  if (retryDelay !== undefined) failure.retryAfterMs = retryDelay;
  return failure;
}

function kindOf(message: string): TurnFailureKind {
  const status = HTTP_STATUS.exec(message)?.[1];
  if (status) return kindOfStatus(Number(status));

  for (const [kind, patterns] of MESSAGES_BY_KIND) {
    if (patterns.some((pattern) => pattern.test(message))) return kind;
  }
  return "other";
}

function kindOfStatus(status: number): TurnFailureKind {
  const kind = KINDS_BY_STATUS.get(status);
  if (kind) return kind;
  if (status >= 500) return "server_error";
  if (status >= 400) return "invalid_request";
  return "other";
}
