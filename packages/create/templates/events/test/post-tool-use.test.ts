import { bashInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/post-tool-use.js";
import { scratchFolder } from "./scratch.js";

function afterWriting(name: string, text: string) {
  const cwd = scratchFolder({ [name]: text });
  return runHook(hook, bashInput(`make-data > ${name}`, { hook_event_name: "PostToolUse", cwd }));
}

test.each([
  ["data.json", "{"],
  ["turbo.json", '{ "a": 1 // A comma is missing.\n "b": 2 }'],
  ["package.json", "{ /* npm refuses this. */ }"],
  ["app.ts", "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n"],
])("tells the model of a broken %s", async (name, text) => {
  expect(await afterWriting(name, text)).toMatchObject({
    status: "blocked",
    reason: expect.stringContaining(name),
  });
});

test.each([
  ["data.json", "{}"],
  ["turbo.json", '{\n  // A comment.\n  "$schema": "https://example.com/*", /* Another. */\n}'],
  ["rows.json", '{"a":1}\n{"a":2}\n'],
  ["empty.json", ""],
])("is silent about a good %s", async (name, text) => {
  expect((await afterWriting(name, text)).status).toBe("completed");
});
