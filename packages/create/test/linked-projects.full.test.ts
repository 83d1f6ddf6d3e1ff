// Scaffolded projects that use this checkout's packages through a link, with no install.
import { symlinkSync } from "node:fs";
import { HOOK_EVENT_NAMES } from "@codex-kit/protocol";
import { expect, test, vi } from "vitest";
import { ROOT } from "../../../tools/src/paths.js";
import { succeeded } from "../../../tools/src/project.js";
import { eventFiles, genericFiles } from "../src/templates.js";
import { create } from "./create.js";

vi.setConfig({ testTimeout: 300_000 });

async function expectChecksPass(project, testFiles) {
  symlinkSync(`${ROOT}node_modules`, project.path("h/node_modules"));
  const options = { cwd: "h", env: { NO_COLOR: "1" } };
  const run = async (program, ...args) =>
    succeeded(await project.run(`${ROOT}node_modules/.bin/${program}`, args, options));
  await run("tsc");
  const { stdout } = await run("vitest", "run", "--no-cache", "--maxWorkers=1");
  expect(stdout).toContain(`Test Files  ${testFiles} passed (${testFiles})`);
}

test("an event with no template gets the generic one", () => {
  const files = eventFiles("NewEvent");
  expect(Object.keys(files)).toEqual(["src/new-event.ts", "test/new-event.test.ts"]);
  expect(files["src/new-event.ts"]).toContain("export default newEventHook(");
});

test("the generic template passes its checks for every event", async () => {
  const { project } = await create(["h"]);
  for (const event of HOOK_EVENT_NAMES) {
    for (const [path, text] of Object.entries(genericFiles(event)))
      project.write({ [`h/${path}`]: text });
  }
  succeeded(await project.run(`${ROOT}node_modules/.bin/biome`, ["check", "."], { cwd: "h" }));
  await expectChecksPass(project, HOOK_EVENT_NAMES.length);
});
