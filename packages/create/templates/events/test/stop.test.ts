import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test, vi } from "vitest";
import hook, { USE_SANDBOX } from "../src/stop.js";
import { scratchRepository } from "./scratch.js";

const sandboxTest = test.runIf(USE_SANDBOX);

/** Stands in for `codex sandbox`: it notes its arguments, and runs the command after `--`. */
const WORKING_CODEX =
  'echo "$@" >> codex-calls; until [ "$1" = -- ]; do shift; done; shift; exec "$@"';

/** A Stop input with no transcript, so anything may have changed in its turn. */
function stoppingWith(check: string, codex = WORKING_CODEX, files: Record<string, string> = {}) {
  const cwd = scratchRepository({
    "package.json": JSON.stringify({ scripts: { check } }),
    "bin/codex": `#!/bin/sh\n${codex}\n`,
    ...files,
  });
  chmodSync(join(cwd, "bin/codex"), 0o755);
  vi.stubEnv("PATH", join(cwd, "bin") + delimiter + process.env.PATH);
  vi.stubEnv("CODEX_HOME", join(cwd, "codex-home"));
  return hookInput("Stop", { cwd, transcript_path: null });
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
}, 60_000);

test("keeps it working if it broke package.json", async () => {
  const verdict = await runHook(hook, stoppingWith("", WORKING_CODEX, { "package.json": "{" }));
  expect(verdict.status).toBe("blocked");
  expect(verdict.reason).toContain("package.json is not valid JSON");
});

sandboxTest("runs the check in the sandbox, with the project's package manager", async () => {
  const input = stoppingWith("exit 0", 'echo "$@" >> codex-calls', { "pnpm-lock.yaml": "" });
  await runHook(hook, input);
  const calls = readFileSync(join(input.cwd, "codex-calls"), "utf8");
  expect(calls).toBe("sandbox -P :workspace -- pnpm run check\n");
});

sandboxTest("keeps your permission profile", async () => {
  const files = { ".codex/config.toml": 'default_permissions = "team"' };
  const input = stoppingWith("exit 0", 'echo "$@" >> codex-calls', files);
  await runHook(hook, input);
  expect(readFileSync(join(input.cwd, "codex-calls"), "utf8")).toBe("sandbox -- npm run check\n");
});

test("takes npm's placeholder for no check at all", async () => {
  const verdict = await runHook(hook, stoppingWith('echo "Error: no test specified" && exit 1'));
  expect(verdict.status).toBe("completed");
});

sandboxTest("tells the user, and not the model, when no sandbox can start", async () => {
  const verdict = await runHook(hook, stoppingWith("exit 0", "echo no namespaces >&2; exit 1"));
  expect(verdict.status).toBe("completed");
  expect(verdict.systemMessage).toMatch(/was not checked.*\nno namespaces/);
});

test("skips the check after a turn that only answered a question", async () => {
  const turnStart = { type: "event_msg", payload: { type: "task_started", turn_id: "one" } };
  const input = stoppingWith("exit 1", WORKING_CODEX, { "turn.jsonl": JSON.stringify(turnStart) });
  const transcript_path = join(input.cwd, "turn.jsonl");
  const verdict = await runHook(hook, { ...input, turn_id: "one", transcript_path });
  expect(verdict.status).toBe("completed");
});
