import { bashInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/post-tool-use.js";
import { scratchFolder } from "./scratch.js";

function afterWriting(text: string) {
  const cwd = scratchFolder({ "data.json": text });
  return runHook(hook, bashInput("make-data > data.json", { hook_event_name: "PostToolUse", cwd }));
}

test("tells the model of a file that it broke", async () => {
  expect(await afterWriting("{")).toMatchObject({
    status: "blocked",
    reason: expect.stringContaining("data.json"),
  });
});

test("is silent about a good one", async () => {
  expect((await afterWriting("{}")).status).toBe("completed");
});
