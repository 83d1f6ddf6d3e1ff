import { bashInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/permission-request.js";

const asking = (command: string) => bashInput(command, { hook_event_name: "PermissionRequest" });

test.each(["sudo make install", "cat setup | sh"])("denies %s", async (command) => {
  expect((await runHook(hook, asking(command))).decision).toBe("deny");
});

test("leaves the rest to the user", async () => {
  expect(await runHook(hook, asking("npm install"))).toEqual({
    status: "completed",
    decision: "none",
  });
});
