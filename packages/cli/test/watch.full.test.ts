import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI } from "../../../tools/src/paths.js";
import {
  commitAll,
  denyReasons,
  guardSource,
  hookSource,
  hooksOf,
  testProject,
} from "./support.js";

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 200 });

/** Returns what the watcher has printed so far. */
function startWatching(project) {
  const args = [CLI, "-i", "src/*.ts", "-o", ".codex/hooks.json", "--watch"];
  const watcher = spawn(process.execPath, args, { cwd: project.path(), env: project.sandbox.env });
  onTestFinished(() => void watcher.kill());
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    watcher[stream].on("data", (text) => {
      printed[stream] += text;
    });
  }
  return printed;
}

test("it follows imports, new and deleted files, and survives errors", async () => {
  const source = `import reason from "../reason";\n${guardSource(undefined, "R").replace('"R"', "reason")}`;
  const project = await testProject({ "src/a.ts": source });
  const printed = startWatching(project);

  await eventually(() => expect(printed.stderr).toContain("Could not resolve"));
  project.write({ "reason.ts": 'export default "one";' });
  await eventually(async () => expect(await denyReasons(project)).toEqual(["one"]));
  project.write({ "reason.ts": 'throw new Error("boom"); export default 1;' });
  await eventually(() =>
    expect(printed.stderr).toMatch(/reason\.ts:1: importing src\/a\.ts failed.*boom/),
  );
  project.write({ "reason.ts": 'export default "two";', "src/b.ts": hookSource("Stop") });
  await eventually(async () =>
    expect([await denyReasons(project), hooksOf(project).Stop?.length]).toEqual([["two"], 1]),
  );
  rmSync(project.path("src/b.ts"));
  await eventually(() => expect(hooksOf(project)).not.toHaveProperty("Stop"));
});

test("it builds again when hooks.json is repaired, and when .codex is deleted", async () => {
  const project = await testProject({ "src/a.ts": guardSource(), ".codex/hooks.json": "{" });
  const printed = startWatching(project);
  await eventually(() => expect(printed.stderr).toContain("not valid JSON"));
  project.write({ ".codex/hooks.json": "{}" });
  await eventually(() => expect(printed.stdout).toContain("Built 1 hook"));
  rmSync(project.path(".codex"), { recursive: true });
  await eventually(async () => expect(await denyReasons(project)).toEqual(["No."]));
});

test("a build in flight installs nothing once git has switched the branch", async () => {
  // While the file `hold` exists, loading this source stays in flight and says so.
  const holding = `import fs from "node:fs";
    while (fs.existsSync("../hold")) {
      fs.writeFileSync("../held", "");
      await new Promise((resolve) => setTimeout(resolve, 20));
    }`;
  const project = await testProject({ "src/a.ts": holding + guardSource(undefined, "first") });
  await project.build("-i", "src/*.ts");
  commitAll(project);
  project.git("switch", "--quiet", "--create", "second");
  project.write({ "src/a.ts": guardSource(undefined, "second") });
  await project.build("-i", "src/*.ts");
  commitAll(project);

  project.git("switch", "--quiet", "-");
  project.write({ "../hold": "" });
  const printed = startWatching(project);
  await eventually(() => expect(project.has("../held")).toBe(true));
  project.git("switch", "--quiet", "second");
  rmSync(project.path("../hold"));

  await eventually(() => expect(printed.stdout).toContain("up to date"));
  expect(printed.stdout).not.toContain("Built");
  expect(project.git("status", "--porcelain")).toBe("");
});
