import { randomBytes } from "node:crypto";
import { chmodSync, readFileSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { patch, shell } from "@codex-kit/testing";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { CLI } from "@codex-kit/tools/paths";
import { testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";

const GUARD = `import { guard, recommended } from "@codex-kit/guards";
export default guard(recommended());`;

const WORK = {
  "edited.ts": "edited\r\n",
  "experiment.ts": "experiment\n",
  "report.xlsx": randomBytes(5000),
  "storage/app.db": randomBytes(5000),
  "libs/run.sh": "#!/bin/sh\n",
  "patched.md": "patched\n",
  "piped.md": "piped\n",
  "notes.md": "notes\n",
};

async function projectWithWork(version) {
  const committed = { ".gitignore": "storage/\n", "edited.ts": "", "experiment.ts": "" };
  const project = await testProject({ ...committed, "src/guard.ts": GUARD }, { version });
  await project.build();
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "First");
  project.write(WORK);
  return project;
}

const deletion = (path) => `*** Begin Patch\n*** Delete File: ${path}\n*** End Patch\n`;
const intact = (project) =>
  Object.keys(WORK).filter((name) => {
    return project.has(name) && readFileSync(project.path(name)).equals(Buffer.from(WORK[name]));
  });

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("destroys files, and undo returns every byte", async () => {
    const project = await projectWithWork(version);
    chmodSync(project.path("libs/run.sh"), 0o750);
    symlinkSync("run.sh", project.path("libs/link"));
    await project.trust();

    const destroying = [
      "rm -r report.xlsx storage libs",
      "echo gone > edited.ts",
      "git restore experiment.ts",
      patch(deletion("patched.md")),
      `apply_patch <<'END'\n${deletion("piped.md")}END`,
      `node -e "require('fs').writeFileSync('notes.md', '')"`,
    ];
    await project.exec(["git reset --hard", ...destroying]);
    expect(intact(project)).toEqual([]);
    const toldModel = JSON.stringify(project.sandbox.model.requests.at(-1).input);
    expect(toldModel).toContain("This would destroy 2 edited files");

    const ids = (await project.cli(["undo"])).stdout.match(/(?<=^ {2})[\da-f]{10}/gm);
    expect(ids).toHaveLength(destroying.length);
    expect(toldModel).toContain(`codex-kit undo ${ids[0]}`);
    expect((await project.cli(["decisions", "--outcome", "saved"])).stdout).toContain(ids[0]);

    for (const id of ids) await project.cli(["undo", id, "--yes"]);
    expect(intact(project)).toEqual(Object.keys(WORK));
    expect(statSync(project.path("libs/run.sh")).mode & 0o777).toBe(0o750);
    expect(readlinkSync(project.path("libs/link"))).toBe("run.sh");
  });

  test("is told that undo needs escalation in its sandbox, and can run it outside", async () => {
    const project = await projectWithWork(version);
    await project.trust();
    const undo = `node ${CLI} undo --last`;

    project.sandbox.model.play(["rm notes.md", undo].map((line) => shell(line, { login: false })));
    // The throwaway Codex home lies in the temporary folder, which the sandbox would leave writable.
    const confined = ["exclude_slash_tmp", "exclude_tmpdir_env_var"].flatMap((key) => {
      return ["-c", `sandbox_workspace_write.${key}=true`];
    });
    const args = ["exec", "--json", "--sandbox", "workspace-write", ...confined, "go"];
    expect((await project.sandbox.run(args, project.path())).stdout).toContain("needs escalation");
    expect(project.has("notes.md")).toBe(false);

    await project.exec([undo]);
    expect(project.read("notes.md")).toBe(WORK["notes.md"]);
  });
});

test("codex-kit run says what it found, and saves nothing", async () => {
  const project = await projectWithWork();
  const run = async (line) =>
    (await project.cli(["run", "src/guard.ts", "--command", line])).stdout;
  expect(await run("rm notes.md")).toContain("would first save `notes.md`");
  expect(await run("git checkout .")).toContain("2 edited files");
  expect((await project.cli(["undo"])).stdout).toContain("no save");
});
