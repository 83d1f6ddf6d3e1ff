import { parseRun } from "@codex-kit/protocol";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";

const MINUTE = 60_000;
const httpError = (status, error) => ({ status, body: { error } });
const badRequest = (code) =>
  httpError(400, { type: "invalid_request_error", code, message: "No." });
const streamError = (code, message) => ({ fail: { code, message } });

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  async function failureAfter(step, config = []) {
    const env = process.env.TZ ? { TZ: process.env.TZ } : {};
    const project = await testProject({}, { version, config, env });
    return parseRun((await project.exec([step])).stdout).failure;
  }

  test("says when a usage limit ends, to the minute", async () => {
    const reset = Math.floor(Date.now() / MINUTE) * MINUTE + 3 * 24 * 60 * MINUTE;
    const step = httpError(429, { type: "usage_limit_reached", resets_at: reset / 1000 + 30 });
    expect(await failureAfter(step)).toMatchObject({
      kind: "usage_limit_reached",
      retryAt: new Date(reset).toISOString(),
    });
  });

  test("passes on the wait of a rate limit", async () => {
    const message = "Your requests have exceeded rate limit. Try again in 0.25s.";
    expect(await failureAfter(streamError("rate_limit_exceeded", message))).toMatchObject({
      kind: "rate_limited",
      retryAfterMs: 250,
    });
  });

  test.each([
    ["usage_limit_reached", httpError(429, { type: "usage_not_included" }), []],
    ["stream_disconnected", httpError(408, { message: "Too slow." }), []],
    ["invalid_request", streamError("cyber_policy", ""), []],
    ["invalid_request", streamError("invalid_prompt", "Invalid prompt: it was flagged."), []],
    ["invalid_request", streamError("rate_limit_exceeded", "Request too large for gpt-5.5."), []],
    ["invalid_request", { status: 400, body: { detail: "The model is not supported." } }, []],
    ["context_window_exceeded", badRequest("context_length_exceeded"), []],
    ["context_window_exceeded", streamError("proxy", "Your input exceeds the context window."), []],
    ["quota_exceeded", badRequest("billing_hard_limit_reached"), []],
    ["quota_exceeded", streamError("proxy", "You exceeded your current quota."), []],
    ["unauthorized", { drop: true }, ['model_providers.scripted.env_key="NO_SUCH_KEY"']],
  ])("fails as %s", async (kind, step, config) => {
    expect(await failureAfter(step, config)).toMatchObject({ kind });
  });
});
