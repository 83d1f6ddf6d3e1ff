import { type ModelStep, say, shell } from "@codex-kit/testing";
import { until } from "../../provoke.js";
import { type Interference, play, type Scenario, together } from "./scenario.js";

const SERVER_ERROR = httpError(500, { message: "oops" });
const BAD_KEY = httpError(401, { message: "Incorrect API key provided." });
const DROP: ModelStep = { drop: true };

function httpError(status: number, error: object): ModelStep {
  return { status, body: { error } };
}

function retriesConfig(count: number): string[] {
  return [`model_providers.scripted.stream_max_retries=${count}`];
}

function signalAtFirstRequest(signal: NodeJS.Signals): Interference {
  return async (codex, sandbox) => {
    await until(() => sandbox.model.requests.length > 0);
    codex.child.kill(signal);
  };
}

/** Sends SIGINT once Codex has printed this text. */
function interruptAfter(text: string): Interference {
  return async (codex) => {
    let printed = "";
    codex.child.stdout?.on("data", (chunk) => {
      printed += chunk;
    });
    await until(() => printed.includes(text) || codex.child.exitCode !== null);
    codex.child.kill("SIGINT");
  };
}

/** Runs that meet an error from the server, or are interrupted. */
export function failureScenarios(): Record<string, Scenario> {
  return {
    "http-400": play(
      httpError(400, {
        message: "The requested model does not exist.",
        type: "invalid_request_error",
      }),
    ),
    "http-401": play(BAD_KEY),
    "http-401-retried": { script: () => BAD_KEY, config: retriesConfig(2) },
    "http-429": play(httpError(429, { message: "Slow down." })),
    "http-429-usage-limit": play(
      httpError(429, { type: "usage_limit_reached", plan_type: "plus" }),
    ),
    "http-500": play(SERVER_ERROR),
    "http-503-overloaded": play(httpError(503, { code: "server_is_overloaded", message: "Busy." })),
    "quota-exceeded": play({ fail: { code: "insufficient_quota", message: "No quota." } }),
    "context-window-exceeded": play({
      fail: { code: "context_length_exceeded", message: "Too long." },
    }),
    "stream-rate-limit": play({
      fail: { code: "rate_limit_exceeded", message: "Rate limit reached. Please try again in 1s." },
    }),
    "stream-retry-exhausted": { script: () => DROP, config: retriesConfig(2) },
    "stream-retry-then-ok": { ...play(DROP, DROP, say("Recovered.")), config: retriesConfig(3) },
    "message-then-failure": play(
      together(say("Looking.", "commentary"), shell("true")),
      SERVER_ERROR,
    ),
    "failure-with-existing-output-file": { ...play(SERVER_ERROR), files: { "../answer": "STALE" } },
    "rollout-budget": {
      ...play(shell("echo hi"), shell("echo hi"), shell("echo hi")),
      config: [
        "features.rollout_budget={enabled=true,limit_tokens=50,reminder_at_remaining_tokens=[10]}",
      ],
    },
    "connection-lost": {
      ...play({ hang: true }),
      config: retriesConfig(2),
      async during(codex, sandbox) {
        await until(() => sandbox.model.requests.length > 0);
        sandbox.model.close();
        await interruptAfter("waiting for network")(codex, sandbox);
      },
    },
    sigint: { ...play({ hang: true }), during: signalAtFirstRequest("SIGINT") },
    sigterm: { ...play({ hang: true }), during: signalAtFirstRequest("SIGTERM") },
    "sigint-during-command": {
      ...play(shell("sleep 5")),
      during: interruptAfter("command_execution"),
    },
  };
}
