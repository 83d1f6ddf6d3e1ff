import { afterEach, describe, expect, test, vi } from "vitest";
import { classifyFailure } from "../src/index.js";

// These texts come from Codex's source. tools/e2e/test/failures.test.ts provokes those that a
// scripted model can, and recorded-runs.test.ts reads the recorded ones.
const BROKEN = "stream disconnected before completion:";

test.each([
  ["Your workspace is out of credits. Add credits to continue.", "quota_exceeded", false],
  ["You hit your spend cap set in your workspace.", "quota_exceeded", false],
  ["Your API project has reached its spend limit.", "quota_exceeded", false],
  ["Your API organization has reached its spend limit.", "quota_exceeded", false],
  ["unexpected status 402 Payment Required: no credit", "quota_exceeded", false],
  ["To use Codex with your ChatGPT plan, upgrade to Plus.", "usage_limit_reached", false],
  ["Your access token could not be refreshed. Please log out.", "unauthorized", false],
  ["Missing environment variable: `AZURE_KEY`.", "unauthorized", false],
  ["Flex capacity unavailable.", "overloaded", true],
  ["Policy-restricted capacity is unavailable. Please try again later.", "overloaded", true],
  ["unexpected status 408 Request Timeout: slow", "stream_disconnected", true],
  ["Connection failed: error sending request", "stream_disconnected", true],
  ["request timed out", "stream_disconnected", true],
  ["Error while reading the server response: reset", "stream_disconnected", true],
  [`${BROKEN} Incomplete response returned, reason: content_filter`, "invalid_request", false],
  [`${BROKEN} Your requests to gpt-5.5 have exceeded rate limit.`, "rate_limited", true],
  ["unexpected status 413 Payload Too Large: no", "invalid_request", false],
  ["exceeded retry limit, last status: 502 Bad Gateway", "server_error", true],
  ["internal error; agent loop died unexpectedly", "server_error", true],
  ["This request has been flagged for possible cybersecurity risk.", "invalid_request", false],
  ["Image poisoning", "invalid_request", false],
  ["duplicate tool: search", "invalid_request", false],
  ["unsupported operation: compact", "invalid_request", false],
  ["turn aborted. Something went wrong? Hit `/feedback` to report the issue.", "other", false],
  ["sandbox error: command timed out", "other", false],
  ["Fatal error: the server said: request timed out", "other", false],
  ["unexpected status 401 Unauthorized: rate limit", "unauthorized", false],
])("%s is %s", (message, kind, retryable) => {
  expect(classifyFailure(message)).toStrictEqual({ kind, message, retryable });
});

describe("the time to retry", () => {
  afterEach(() => vi.useRealTimers());

  test.each([
    ["or try again at Jul 23rd, 2026 4:15 AM.", new Date(2026, 6, 23, 4, 15)],
    ["Try again at Feb 1st, 2027 12:05 AM.", new Date(2027, 1, 1, 0, 5)],
    ["Try again at 12:30 PM.", new Date(2026, 0, 31, 12, 30)],
    ["Try again at 11:59 PM.", new Date(2026, 0, 31, 23, 59)],
  ])("is local time in: %s", (ending, time) => {
    vi.setSystemTime(new Date(2026, 0, 31, 9, 0, 42));
    const failure = classifyFailure(`You've hit your usage limit. ${ending}`);
    expect(failure.retryAt).toBe(time.toISOString());
  });

  test.each([
    ["Please try again in 1s.", 1000],
    ["Please try again in 1.898s. Visit the dashboard.", 1898],
    ["Please try again in 28ms.", 28],
    ["Please try again in 6m20s.", 380_000],
    ["Please retry after 35 seconds.", 35_000],
    ["Try again in 1 day 2 hours 3 minutes.", 93_780_000],
    ["Try again in 3 months.", undefined],
    ["Try again later.", undefined],
  ])("is a wait in: %s", (ending, milliseconds) => {
    expect(classifyFailure(`Rate limit reached. ${ending}`).retryAfterMs).toBe(milliseconds);
  });
});
