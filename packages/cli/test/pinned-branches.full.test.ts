import { bashInput } from "@codex-kit/testing";
import { expect, test } from "vitest";
import { callHook, codesIn, commandOf, commitAll, guardSource, testProject } from "./support.js";

const NO_CODEX = ["--codex", "no-such-codex"];
const STEP_BACK = "This is a step back to an older version.";

const blocking = (reason: string) => guardSource('{ unexpectedError: "block" }', reason);
const inMode = (mode: string) => `
  import { forbid, guard } from "@codex-kit/guards";
  export default guard([forbid("touch denied")], { mode: "${mode}" });`;

async function commitVersion(project, source: string) {
  project.write({ "src/guard.ts": source });
  await project.build();
  commitAll(project);
}

/** A project whose first call has pinned the last of these committed versions. */
async function pinnedAfter(...sources: string[]) {
  const project = await testProject();
  for (const source of sources) await commitVersion(project, source);
  await callHook(project, commandOf(project), "ls");
  return project;
}

async function noticeIn(project, session_id: string): Promise<string | undefined> {
  const input = JSON.stringify({ ...bashInput("ls"), session_id });
  const { stdout } = await project.run("sh", ["-c", commandOf(project)], { input });
  return JSON.parse(stdout).systemMessage;
}

const doctor = async (project, cwd?: string) =>
  (await project.cli(["doctor", ...NO_CODEX], { cwd })).stdout;

test("an older checkout is called a step back, and a revert is not", async () => {
  const project = await pinnedAfter(blocking("First."), blocking("Second."));
  project.git("checkout", "--quiet", "HEAD~1");
  expect(await noticeIn(project, "one")).toContain(STEP_BACK);
  expect(await doctor(project)).toContain(STEP_BACK);

  project.git("checkout", "--quiet", "-");
  project.git("revert", "--no-edit", "HEAD");
  const notice = await noticeIn(project, "two");
  expect(notice).toContain("is waiting");
  expect(notice).not.toContain(STEP_BACK);
});

test("a bundle with a merge conflict is neither offered nor pinned", async () => {
  const project = await pinnedAfter(blocking("First."));
  project.git("branch", "side");
  await commitVersion(project, blocking("Ours."));
  project.git("checkout", "--quiet", "side");
  await commitVersion(project, blocking("Theirs."));
  expect(() => project.git("merge", "-")).toThrow();

  expect(await noticeIn(project, "one")).toBeUndefined();
  expect(codesIn(await doctor(project))).toContain("pinned-bundle-unusable");
  await project.cli(["trust", "--yes", ...NO_CODEX]);
  expect((await callHook(project, commandOf(project))).stderr).toBe("First.");
});

test("a change of a guard's mode is shown as its own, and not as one of codex-kit", async () => {
  const project = await pinnedAfter(inMode("observe"));
  await commitVersion(project, inMode("enforce"));
  const { stdout } = await project.cli(["trust", ...NO_CODEX]);
  expect(stdout).toContain("guard.ts has changed.");
  expect(stdout).not.toContain("What it holds of codex-kit");
});

test("doctor says that a linked worktree's own version does not run", async () => {
  const project = await pinnedAfter(blocking("First."), blocking("Second."));
  project.git("worktree", "add", "--quiet", "--detach", "../same");
  project.git("worktree", "add", "--quiet", "--detach", "../other", "HEAD~1");
  expect(codesIn(await doctor(project, "../same"))).toEqual(["codex-unavailable"]);
  expect(await doctor(project, "../other")).toContain("To run this worktree's version of guard.ts");
});

test("a branch that has the hook under an unpinned entry does not lack it", async () => {
  const project = await pinnedAfter(guardSource(), blocking("No."));
  project.git("checkout", "--quiet", "HEAD~1");
  expect(codesIn(await doctor(project))).toEqual(["codex-unavailable"]);
});

test("doctor fails while a hook that became a guard has entries that its copy cannot serve", async () => {
  const project = await pinnedAfter(blocking("No."));
  await commitVersion(project, inMode("enforce"));
  const { status, stdout } = await project.cli(["doctor", ...NO_CODEX]);
  expect(codesIn(stdout).filter((code) => code === "pinned-copy-lacks-entry")).toHaveLength(2);
  expect(status).toBe(1);
});
