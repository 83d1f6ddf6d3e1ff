import { bashInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/permission-request.js";

const asking = (command: string) => bashInput(command, { hook_event_name: "PermissionRequest" });

test.each(["sudo make install", "sh -c 'make && sudo make install'"])(
  "denies %s",
  async (command) => {
    expect((await runHook(hook, asking(command))).decision).toBe("deny");
  },
);

test.each(["npm install", 'eval "$(fnm env)" && npm install', "rg sudo docs"])(
  "leaves %s to the user",
  async (command) => {
    expect(await runHook(hook, asking(command))).toEqual({ status: "completed", decision: "none" });
  },
);
