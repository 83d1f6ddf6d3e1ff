import { readdirSync } from "node:fs";
import { join } from "node:path";
import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/pre-compact.js";
import { scratchFolder } from "./scratch.js";

test("saves the transcript", async () => {
  const home = scratchFolder({ "session.jsonl": "{}" });
  const verdict = await runHook(
    hook,
    hookInput("PreCompact", { transcript_path: join(home, "session.jsonl") }),
  );
  expect(verdict).toEqual({ status: "completed", decision: "none" });
  expect(readdirSync(join(home, "hook-data"))).toEqual(["session.jsonl"]);
});

test.each([
  ["manual", "stopped"],
  ["auto", "completed"],
] as const)("when it cannot, a compaction that is %s is %s", async (trigger, status) => {
  const transcript_path = join(scratchFolder(), "missing.jsonl");
  expect((await runHook(hook, hookInput("PreCompact", { transcript_path, trigger }))).status).toBe(
    status,
  );
});
