import { cpSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI } from "../../../tools/src/paths.js";
import { denyReasons, guardSource, testProject } from "./support.js";

const BUILD = [CLI, "-i", "src/*.ts", "-o", ".codex/hooks.json"];

test("a kill before any write leaves a working set, which the next build completes", async () => {
  const killer = `const fs = require("fs"), rename = fs.rename; let left = Number(process.env.RENAMES);
    fs.rename = (...args) => (left-- === 0 ? process.kill(process.pid, "SIGKILL") : rename(...args));`;
  const project = await testProject({
    "src/a.ts": guardSource(undefined, "old"),
    "src/b.ts": guardSource(undefined, "gone"),
    "killer.cjs": killer,
  });
  await project.build();
  cpSync(project.path(".codex"), project.path("saved"), { recursive: true });
  project.write({ "src/a.ts": guardSource(undefined, "new") });
  rmSync(project.path("src/b.ts"));
  // The map, the bundle, the manifest and hooks.json.
  for (const renames of ["0", "1", "2", "3"]) {
    rmSync(project.path(".codex"), { recursive: true });
    cpSync(project.path("saved"), project.path(".codex"), { recursive: true });
    expect(
      (
        await project.run(process.execPath, ["-r", "./killer.cjs", ...BUILD], {
          env: { RENAMES: renames },
        })
      ).status,
    ).toBeNull();
    expect(await denyReasons(project)).toEqual(["old", "gone"]);
    // One wait for the dead build's lock is enough.
    if (renames !== "3") rmSync(project.path(".codex/hooks.json.lock"), { recursive: true });
    await project.build();
    expect(await denyReasons(project)).toEqual(["new"]);
  }
});

test("a write that runs out of room leaves the old file whole", async () => {
  const padded = JSON.stringify({ description: "x".repeat(200_000), hooks: {} });
  const project = await testProject({
    "src/a.ts": guardSource(undefined, "old"),
    ".codex/hooks.json": padded,
  });
  await project.build();
  project.write({ "src/a.ts": guardSource(undefined, "new") });
  // As on a full disk, one write is cut short and the next one fails.
  const limited = await project.run("bash", [
    "-c",
    'ulimit -f 100; exec "$@"',
    "-",
    process.execPath,
    ...BUILD,
  ]);
  expect(limited.status).not.toBe(0);
  expect(await denyReasons(project)).toEqual(["old"]);
});

test("builds at once lose nothing", async () => {
  const names = ["a", "b", "c", "d"];
  const project = await testProject(
    Object.fromEntries(names.map((name) => [`src/${name}.ts`, guardSource(undefined, name)])),
  );
  const build = (name) => project.spawnCli(["-i", `src/${name}.ts`, "-o", ".codex/hooks.json"]);
  const builds = await Promise.all(names.map(build));
  expect(builds.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  expect((await denyReasons(project)).sort()).toEqual(names);
});
