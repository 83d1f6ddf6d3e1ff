import { describe, expect, test } from "vitest";
import { parseSince } from "../src/arguments/since.js";
import {
  callHook,
  commandOf,
  commitAll,
  guardSource,
  hookSource,
  hooksOf,
  testProject,
} from "./support.js";

const LOG = "../home/.codex/codex-kit/decisions/decisions-000001.jsonl";

test("shows what a built hook decided, by project, session, outcome and time", async () => {
  const project = await testProject({
    "src/guard.ts": guardSource(),
    "src/broken.ts": hookSource(
      "PreToolUse",
      '{ unexpectedError: "error" }',
      '() => { throw new Error("boom"); }',
    ),
    "web/keep": "",
    "../elsewhere/.git/keep": "",
  });
  const decisions = (args = [], options?) => project.cli(["decisions", ...args], options);
  const listed = async (...args) => JSON.parse((await decisions([...args, "--json"])).stdout);
  expect(await decisions()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No decision/),
  });

  await project.build();
  const [broken, guard] = hooksOf(project).PreToolUse.map(({ hooks }) => hooks[0].command);
  await callHook(project, guard, "touch denied \x1b[2J");
  await callHook(project, guard, "touch denied again", { cwd: "web" });
  await callHook(project, guard, "ls");
  await callHook(project, broken, "ls");
  project.write({ [LOG]: `${project.read(LOG)}{"cut` });

  const { stdout } = await decisions([], { cwd: "web" });
  expect(stdout).toMatch(/denied +guard\.ts +- +touch denied \\u001b/);
  expect(stdout).toMatch(/failed +broken\.ts +- +ls \(the hook broke: Error: boom\)/);
  expect(stdout).toMatch(
    /Totals by rule.*\n.*\n +2 +denied +guard\.ts.*\n +1 +failed.*\nSkipped 1 damaged line/,
  );

  const all = await listed();
  expect(all).toMatchObject({ totals: [{ count: 2 }, { count: 1 }], skipped: 1 });
  const { sessionId } = all.decisions[1];
  expect((await listed("--session", sessionId.slice(0, 13))).decisions).toEqual([all.decisions[1]]);
  expect((await listed("--outcome", "Failed,gave-up")).decisions).toEqual([all.decisions[2]]);
  expect((await listed("--since", "2999-01-01")).decisions).toEqual([]);
  expect((await decisions([], { cwd: "../elsewhere" })).stdout).toMatch(/^No decision/);
  expect((await decisions(["--all"], { cwd: "../elsewhere" })).stdout).toContain("guard.ts");
});

test("the advice counts each call once, by what became of it", async () => {
  const outcomesByCall = {
    deniedByAnotherHook: ["unchecked", "denied", "would-deny"],
    observed: ["would-deny", "unchecked", "would-deny"],
    doubtedTwice: ["unchecked", "unchecked"],
    doubted: ["unchecked"],
  };
  const shared = { version: 1, time: "2026-03-01T10:00:00Z", event: "PreToolUse", hook: "a.ts" };
  const lines = Object.entries(outcomesByCall).flatMap(([toolUseId, outcomes]) =>
    outcomes.map((outcome) => JSON.stringify({ ...shared, toolUseId, outcome })),
  );
  const project = await testProject({ [LOG]: lines.join("\n") });
  const { stdout } = await project.cli(["decisions", "--all"]);
  expect(stdout).toContain("Without observe mode, 1 call would have been denied.");
  expect(stdout).toContain("2 calls could not be checked.");
});

test.each([
  [["--outcome", "denyed"], {}, 64, /Did you mean denied\?/],
  [["--since", "01/02/2026"], {}, 64, /--since takes/],
  [[], { CODEX_KIT_DECISIONS: "off" }, 1, /log is off/],
  [[], { CODEX_KIT_DECISIONS: "/dev/null" }, 1, /cannot be read/],
])("%j with %j is refused", async (args, env, status, message) => {
  const project = await testProject();
  expect(await project.cli(["decisions", ...args], { env })).toMatchObject({
    status,
    stderr: expect.stringMatching(message),
  });
});

test("--since reads ages, local dates and zoned times, and no day that does not exist", () => {
  expect((Date.now() - parseSince("2H").getTime()) / 3_600_000).toBeCloseTo(2, 1);
  expect(parseSince("2026-03-01")).toEqual(new Date(2026, 2, 1));
  expect(parseSince("2026-03-01 14:05")).toEqual(new Date(2026, 2, 1, 14, 5));
  expect(parseSince("2026-03-01T14:00:00+02:00").toISOString()).toBe("2026-03-01T12:00:00.000Z");
  for (const text of ["2026-02-30", "7", "2026-03-01T25:00", ""]) {
    expect(() => parseSince(text)).toThrow(/--since takes/);
  }
});

describe("several logs and projects", () => {
  const TOKEN = `ghp_${"aB3xY9".repeat(6)}`;

  function logOf(folder, ...rows) {
    const shared = { version: 1, event: "PreToolUse", hook: "guard.ts", sessionCwd: folder };
    const records = rows.map(([minute, outcome, rule, fields]) => {
      return { ...shared, time: `2026-03-01T10:0${minute}:00.000Z`, outcome, rule, ...fields };
    });
    return records.map((record) => `${JSON.stringify(record)}\n`).join("");
  }

  async function projectWithLogs() {
    const project = await testProject();
    commitAll(project);
    project.git("worktree", "add", "--quiet", "../home/.codex/worktrees/a1/copy");
    const saved = { subject: "rm notes.txt", save: "1a2b3c4d5e" };
    project.write({
      [LOG]:
        logOf(project.path(), [1, "denied", "git.clean"], [2, "saved", "files.unsaved", saved]) +
        logOf(project.path("../home/.codex/worktrees/a1/copy"), [3, "allowed", "git.clean"]) +
        logOf("/srv/shop", [4, "denied", "git.reset-hard", { subject: `login ${TOKEN} | <b>` }]),
      "../logs/ann/decisions-000001.jsonl": logOf("/ann", [1, "denied", "a"], [3, "denied", "c"]),
      "../logs/job/decisions-000007.jsonl": logOf("/job", [2, "denied", "b"]),
    });
    const shown = async (...args) => (await project.cli(["decisions", ...args])).stdout;
    const rulesIn = async (...args) =>
      JSON.parse(await shown(...args, "--json")).decisions.map(({ rule }) => rule);
    return { shown, rulesIn };
  }

  test("a project has the decisions of its worktrees, with its saves and overrulings", async () => {
    const { shown } = await projectWithLogs();
    const text = await shown();
    expect(text).toMatch(/Rule +Denied +Overruled\n +git\.clean +1 +1\n\n/);
    expect(text).toContain("rm notes.txt (codex-kit undo 1a2b3c4d5e)");
    expect(await shown("--all")).toMatch(/ project +allowed .*\n.* shop +denied /);
  });

  test("folders and rules choose the records", async () => {
    const { rulesIn } = await projectWithLogs();
    expect(await rulesIn("../logs", "../logs/job")).toEqual(["a", "b", "c"]);
    expect(await rulesIn(".")).toEqual(["git.clean", "files.unsaved", "git.clean"]);
    expect(await rulesIn("--rule", "Files.Unsaved")).toEqual(["files.unsaved"]);
    expect(await rulesIn("--all", "--rule", "git.r*,other")).toEqual(["git.reset-hard"]);
  });

  test("each format masks what an earlier release stored, and Markdown keeps it as text", async () => {
    const { shown } = await projectWithLogs();
    for (const flags of [[], ["--json"]]) {
      expect(await shown("--all", ...flags)).toContain("login [masked] | <b>");
    }
    expect(await shown("--all", "--markdown")).toContain("| `login [masked] \\| <b>` |\n");
    expect(await shown("--all", "--no-mask")).toContain(TOKEN);
  });
});

test("a stranger's file in the log's folder does not stop the logging", async () => {
  const stranger = LOG.replace("000001", "1");
  const project = await testProject({ "src/guard.ts": guardSource(), [stranger]: "" });
  await project.build();
  await callHook(project, commandOf(project));
  expect((await project.cli(["decisions"])).stdout).toContain("touch denied");
});
