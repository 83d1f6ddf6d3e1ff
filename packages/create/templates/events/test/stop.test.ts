import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/stop.js";
import { scratchRepository } from "./scratch.js";

function stoppingWith(check: string) {
  return hookInput("Stop", {
    cwd: scratchRepository({ "package.json": JSON.stringify({ scripts: { check } }) }),
  });
}

test("lets the model stop when the check passes", async () => {
  expect(await runHook(hook, stoppingWith("exit 0"))).toEqual({
    status: "completed",
    decision: "none",
  });
});

test("keeps it working while the check fails, three times at most", async () => {
  const input = stoppingWith("exit 1");
  const statuses = [];
  for (const stop_hook_active of [false, true, true, true]) {
    statuses.push((await runHook(hook, { ...input, stop_hook_active })).status);
  }
  expect(statuses).toEqual(["blocked", "blocked", "blocked", "completed"]);
});
