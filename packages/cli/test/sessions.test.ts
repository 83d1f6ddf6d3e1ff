import { expect, test } from "vitest";
import { fixture, RECORDED_VERSIONS } from "../../../tools/src/fixtures.js";
import { commitAll, testProject } from "./support.js";

const recorded = (name) => fixture(RECORDED_VERSIONS[0], "sessions", `${name}.jsonl`);
const idOf = (name) => JSON.parse(recorded(name).split("\n")[0]).payload.id;
const onDay = (text, day) => text.replace(/(?<="timestamp":")[^"]+/g, `${day}T12:00:00.000Z`);

/** Two sessions of the project, of which one was resumed a day later, and one of another. */
async function projectWithSessions() {
  const project = await testProject();
  const own = (name) => recorded(name).replaceAll("/home/user/project", project.path());
  const resumed = own("resume");
  const lastTurn = resumed.lastIndexOf("\n", resumed.lastIndexOf("task_started"));
  project.write({
    "../home/.codex/sessions/a.jsonl": onDay(own("calls"), "2026-03-01").replaceAll(
      "Try every",
      "Try \\u001b[2J\\nevery",
    ),
    "../home/.codex/archived_sessions/b.jsonl":
      onDay(resumed.slice(0, lastTurn), "2026-03-02") +
      onDay(resumed.slice(lastTurn), "2026-03-03"),
    "../home/.codex/sessions/c.jsonl": onDay(recorded("fork-child"), "2026-03-04"),
  });
  const run = (...args) => project.cli(["sessions", ...args], { env: { TZ: "UTC" } });
  return { project, run };
}

test("lists this project's sessions, with totals by the day of each turn", async () => {
  const { run } = await projectWithSessions();
  const { stdout } = await run();
  expect(stdout.split("\n").map((line) => line.trim().split(/ {2,}/))).toEqual([
    ["Started", "Id", "Project", "Calls", "Denials", "Tokens", "First prompt"],
    [
      "2026-03-01 12:00",
      idOf("calls").slice(0, 13),
      "project",
      "14",
      "3",
      "1,870",
      "Try \\u001b[2J\\nevery kind of call",
    ],
    [
      "2026-03-02 12:00",
      idOf("resume").slice(0, 13),
      "project",
      "2",
      "0",
      "50,670",
      "Write a file",
    ],
    [""],
    ["Day", "Sessions", "Calls", "Denials", "Tokens"],
    ["2026-03-01", "1", "14", "3", "1,870"],
    ["2026-03-02", "1", "2", "0", "50,450"],
    ["2026-03-03", "1", "0", "0", "220"],
    ["Total", "2", "16", "3", "52,540"],
    [""],
  ]);
});

test("--all, --since and --json", async () => {
  const { run } = await projectWithSessions();
  const { sessions } = JSON.parse((await run("--all", "--since", "2026-03-03", "--json")).stdout);
  expect(sessions).toMatchObject([
    { id: idOf("resume"), archived: true, tokens: 50_670 },
    { id: idOf("fork-child"), kind: "fork", parent: idOf("fork-parent"), calls: 1, tokens: 220 },
  ]);
});

test("tells the story of the session that an id starts with", async () => {
  const { run } = await projectWithSessions();
  const { stdout } = await run(idOf("calls").slice(0, 13));
  expect(stdout).toContain(
    "Turn 1, 2026-03-01 12:00, completed, 1,870 tokens\n  User: Try \\u001b",
  );
  expect(stdout).toContain("$ echo bad >&2; exit 3  (exit 3)");
  expect(stdout).toContain("apply_patch forbidden.txt  (denied: That is not allowed.)");
  expect((await run("0")).stderr).toContain("3 sessions have an id that starts with 0");
  expect(await run("ffff")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("No session"),
  });
});

test.each(["absent.jsonl", ".", ""])("%j is neither an id nor a file", async (name) => {
  const project = await testProject();
  expect(await project.cli(["sessions", name])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`"${name}" is neither a session's id nor a file.`),
  });
});

test("with no session, it says where it looked", async () => {
  const project = await testProject();
  const { status, stdout, stderr } = await project.cli(["sessions"]);
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
  expect(stderr).toContain(project.sandbox.codexHome);
});

/** A project whose one session is the recording of every kind of call, with these texts replaced. */
async function projectWithCalls(replacements, folder = ".") {
  const project = await testProject({ ".env": "SMTP_PASSWORD=tulip-garden-4821\n" });
  let text = recorded("calls").replaceAll("/home/user/project", project.path(folder));
  for (const [from, to] of Object.entries(replacements)) {
    text = text.replaceAll(from, JSON.stringify(to).slice(1, -1));
  }
  project.write({ "../home/.codex/sessions/a.jsonl": text });
  const shown = async (...args) => (await project.cli(["sessions", ...args])).stdout;
  return { project, shown };
}

test("an editor's prompt is shown without its wrapper", async () => {
  const wrapped =
    "# Context from my IDE setup:\n\n## Active file: a.ts\n\n## My request for Codex:\n";
  const { shown } = await projectWithCalls({ "Try every": `${wrapped}Try every` });
  expect(await shown()).toMatch(/1,870 +Try every kind of call\n/);
  expect(await shown("0")).toContain("User: Try every kind of call\n");
});

test("an answer keeps its lines", async () => {
  const project = await testProject({
    "a.jsonl": recorded("resume").replaceAll("First.", "A\\nB"),
  });
  expect((await project.cli(["sessions", "a.jsonl"])).stdout).toContain("  Codex: A\n         B\n");
});

test.each([
  ["../copy", 0],
  ["../home/.codex/worktrees/a1/project", 1],
])("a session in the worktree %s belongs to its repository", async (worktree, afterRemoval) => {
  const { project, shown } = await projectWithCalls({}, worktree);
  const listed = async () => JSON.parse(await shown("--json")).total.sessions;
  commitAll(project);
  project.git("worktree", "add", "--quiet", worktree);
  expect(await listed()).toBe(1);
  project.git("worktree", "remove", worktree);
  expect(await listed()).toBe(afterRemoval);
});

test("every format masks the project's secrets, unless --no-mask is given", async () => {
  const { shown } = await projectWithCalls({ "Try every": "Try tulip-garden-4821" });
  for (const args of [[], ["--json"], ["0"], ["0", "--json"], ["0", "--markdown"]]) {
    expect(await shown(...args)).toContain("Try [masked] kind");
    expect(await shown(...args, "--no-mask")).toContain("Try tulip-garden-4821 kind");
  }
});

test("the transcript has prompts, commands with their results, patches and denials", async () => {
  const { shown } = await projectWithCalls({ "Try every": "```\n# Try every" });
  const transcript = await shown("0", "--markdown");
  expect(transcript).toContain("### User\n\n````text\n```\n# Try every kind of call\n````\n");
  expect(transcript).toMatch(/Command: exit 3\n\n```text\necho bad.*\n```\n\n```text\nbad\n```/);
  expect(transcript).toMatch(
    /Patch: denied\n\n```diff\n[^`]*\+hello[^`]*```\n\n```text\nThat is not/,
  );
});

test.each([
  ["empty.jsonl", "", "The file is empty."],
  ["cut.jsonl", recorded("calls").slice(0, 200), "Line 1 is cut short."],
  ["cut.jsonl.zst", Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0x91), "damaged or cut short"],
])("%s gets a warning that names it, and the rest is read", async (name, content, cause) => {
  const { project } = await projectWithCalls({});
  project.write({ [`../home/.codex/sessions/${name}`]: content });
  for (const args of [[], ["0"]]) {
    const { status, stdout, stderr } = await project.cli(["sessions", ...args]);
    expect([status, stdout]).toEqual([0, expect.stringContaining("Try every")]);
    expect(stderr).toMatch(new RegExp(`^Skipped .*/${name}: .*${cause}`));
  }
});

test("so does a folder that cannot be read", async () => {
  const { project } = await projectWithCalls({});
  // Permissions do not stop root, but a file in a folder's place stops everyone.
  project.write({ "../home/.codex/archived_sessions": "" });
  expect(await project.cli(["sessions"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Try every"),
    stderr: expect.stringMatching(/^Skipped .*archived_sessions: ENOTDIR/),
  });
});
