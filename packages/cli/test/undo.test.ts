import { lstatSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { guard, recommended } from "@codex-kit/guards";
import { dispatch } from "@codex-kit/hooks/internal";
import { bashInput } from "@codex-kit/testing";
import { afterEach, expect, test, vi } from "vitest";
import { undo } from "../src/commands/undo/command.js";
import * as questions from "../src/confirm.js";
import { testProject } from "./support.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** A project in which a guard has saved `notes/` and `plan.md`, and a command has deleted them. */
async function afterDeletion() {
  const files = { "notes/a.md": "a", "notes/b.md": "b", "plan.md": "plan" };
  const project = await testProject(files);
  vi.stubEnv("CODEX_HOME", project.sandbox.env.CODEX_HOME);
  const hook = guard(recommended(), { root: project.path() });
  const input = bashInput("rm -r notes plan.md", { cwd: project.path() });
  const { findings } = await dispatch(hook, input, { host: { kind: "live" } });
  for (const name of ["notes", "plan.md"]) rmSync(project.path(name), { recursive: true });
  return { project, id: findings[0].save };
}

test("with no id, it lists this project's saves", async () => {
  const { project, id } = await afterDeletion();
  const row = new RegExp(`${id} .* 3 files +6 B +notes/a.md, notes/b.md, plan.md`);
  expect((await project.cli(["undo"])).stdout).toMatch(row);

  project.git("init", "--quiet", "other");
  expect((await project.cli(["undo"], { cwd: "other" })).stdout).toContain("has no save");
  expect((await project.cli(["undo", "--all"], { cwd: "other" })).stdout).toContain(id);
});

test("it restores some paths of a save, or the whole of it", async () => {
  const { project, id } = await afterDeletion();
  await project.cli(["undo", id.toUpperCase(), "notes/a.md"]);
  expect([project.read("notes/a.md"), project.has("notes/b.md")]).toEqual(["a", false]);

  await project.cli(["undo", "--last", "b.md"], { cwd: "notes" });
  expect([project.read("notes/b.md"), project.has("plan.md")]).toEqual(["b", false]);

  expect((await project.cli(["undo", "--last"])).stdout).toContain("Restored 1 file");
  expect(project.read("plan.md")).toBe("plan");
  expect((await project.cli(["undo", id])).stdout).toContain("Nothing to restore");
});

test("it replaces a file that has changed only on a yes, and saves that first", async () => {
  const { project, id } = await afterDeletion();
  project.write({ "plan.md": "newer" });
  const refused = await project.cli(["undo", id]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("--yes") });
  expect([project.read("plan.md"), project.has("notes")]).toEqual(["newer", false]);

  const { stdout } = await project.cli(["undo", id, "--yes"]);
  expect(project.read("plan.md")).toBe("plan");
  await project.cli(["undo", /replaces as (\w+)/.exec(stdout)[1], "--yes"]);
  expect(project.read("plan.md")).toBe("newer");
});

test("it also saves a file that appears while it waits for the answer", async () => {
  const { project, id } = await afterDeletion();
  project.write({ "plan.md": "newer" });
  vi.spyOn(process, "stdin", "get").mockReturnValue({ isTTY: true });
  vi.spyOn(questions, "confirm").mockImplementation(async () => {
    project.write({ "notes/a.md": "written meanwhile" });
    return true;
  });
  await undo({ cwd: project.path(), id, paths: [] });
  expect(project.read("notes/a.md")).toBe("a");

  await project.cli(["undo", "--last", "--yes"]);
  expect(project.read("notes/a.md")).toBe("written meanwhile");
});

test("it never writes through a link that has appeared", async () => {
  const { project, id } = await afterDeletion();
  project.write({ "target.md": "target" });
  mkdirSync(project.path("elsewhere"));
  symlinkSync("elsewhere", project.path("notes"));
  symlinkSync("target.md", project.path("plan.md"));

  expect((await project.cli(["undo", id, "--yes"])).stderr).toContain("is a link now");
  expect(readdirSync(project.path("elsewhere"))).toEqual([]);

  await project.cli(["undo", id, "plan.md", "--yes"]);
  expect(lstatSync(project.path("plan.md")).isFile()).toBe(true);
  expect(project.read("target.md")).toBe("target");
});

test("a path alone is taken from the newest save that holds it", async () => {
  const { project, id } = await afterDeletion();
  expect((await project.cli(["undo", "plan.md"])).stdout).toContain(`Restored 1 file from ${id}`);
  expect(project.has("plan.md")).toBe(true);
});

test("an id or a path that was not saved is an error", async () => {
  const { project, id } = await afterDeletion();
  expect((await project.cli(["undo", "../../x"])).stderr).toContain("there is no save ../../x");
  expect((await project.cli(["undo", "0123456e10"])).stderr).toContain("no save 0123456e10");
  expect((await project.cli(["undo", id, "other.md"])).stderr).toContain("does not hold other.md");
});
