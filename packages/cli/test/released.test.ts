import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { succeeded } from "../../../tools/src/project.js";
import { releasedModules } from "../../../tools/src/release.js";
import {
  callHook,
  commandOf,
  denyReasons,
  guardSource,
  hookSource,
  hooksOf,
  testProject,
} from "./support.js";

const BLOCK = '{ matcher: "Bash", unexpectedError: "block" }';

async function releasedProject(files) {
  const project = await testProject({ "package.json": '{ "type": "module" }', ...files });
  symlinkSync(releasedModules(), project.path("node_modules"));
  return project;
}

async function buildWithRelease(project, ...flags) {
  const cli = join(releasedModules(), "@codex-kit/cli/dist/bin.js");
  succeeded(await project.run(process.execPath, [cli, "-i", "src/*.ts", ...flags]));
}

test("a project that still has the released @codex-kit/hooks is built with that runtime", async () => {
  const handler = `async (input, { logger }) => {
    if (input.tool_input.command === "throw") throw new Error("boom");
    logger.info("heard");
    if (runs(parseShell(input.tool_input.command).commands[0], "touch") === "yes") {
      throw new hooks.BlockError(heard.join());
    }
  }`;
  const prelude = `import { parseShell, runs } from "@codex-kit/hooks/shell";
    const heard = []; hooks.logger.on("info", ({ message }) => heard.push(message));`;
  const project = await releasedProject({
    "src/guard.ts": hookSource("PreToolUse", BLOCK, handler, prelude),
  });
  await project.build();

  const command = commandOf(project);
  expect(await callHook(project, command)).toMatchObject({ status: 2, stderr: "heard" });
  expect(await callHook(project, command, "ls")).toMatchObject({ status: 0, stderr: "" });
  // Only the released runtime sends the deny for a fault with exit code 0.
  expect(await callHook(project, command, "throw")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/"deny".*boom/),
  });
});

test.each([
  [".codex/hooks.json", ["--stable-names"]],
  [".codex/hooks.json", ["--stable-names", "--worktrees", "--executable", "node --no-warnings"]],
  ["../home/.codex/hooks.json", ["--stable-names"]],
  ["plugin/hooks/hooks.json", ["--plugin-root"]],
])("entries with stable names keep their exact text in %s %j", async (output, flags) => {
  const project = await releasedProject({
    "src/it's $odd.ts": guardSource(BLOCK),
    "src/plain.ts": guardSource(),
    "src/stop.ts": hookSource("Stop", '{ timeout: 1500, statusMessage: "Checking" }'),
  });
  await buildWithRelease(project, "-o", output, ...flags);
  const released = project.read(output);
  // With no flags, the build has to work them out from the released manifest.
  expect(succeeded(await project.cli(["build"])).stdout).toContain("Built 3 hooks");
  expect(project.read(output)).toBe(released);
});

test("hashed entries of the release are replaced where they stand", async () => {
  const project = await releasedProject({
    "src/a.ts": guardSource(BLOCK, "a"),
    "src/b.ts": guardSource(undefined, "b"),
  });
  await buildWithRelease(project, "-o", ".codex/hooks.json");
  const loaded = commandOf(project);
  await project.build();
  expect(hooksOf(project).PreToolUse).toHaveLength(2);
  expect(await denyReasons(project)).toEqual(["a", "b"]);
  expect((await callHook(project, loaded, "ls")).status).toBe(0);
});
