import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fixture, fixtureRows, RECORDED_VERSIONS } from "../../../tools/src/fixtures.js";
import { FIXTURES } from "../../../tools/src/paths.js";
import { hookSource, testProject } from "./support.js";

const NEWEST = RECORDED_VERSIONS.at(-1);
const sessionFile = (name, version = NEWEST) =>
  join(FIXTURES, version, "sessions", `${name}.jsonl`);
const CALLS = sessionFile("calls");

/** A PreToolUse hook whose body sees the call as `text`. */
const hook = (body, config = "{}") =>
  hookSource(
    "PreToolUse",
    config,
    `async (input) => { const text = JSON.stringify(input.tool_input); ${body} }`,
  );
const DENY = 'if (text.includes("forbidden")) throw new hooks.BlockError("Forbidden.");';
const REWRITE = `if (text.includes("rewrite-me"))
  return hooks.preToolUseOutput({ permissionDecision: "allow", updatedInput: { command: "true" } });`;

async function replayJson(project, ...args) {
  const { stdout, stderr, status } = await project.cli(["replay", ...args, "--json"]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}
const commands = (decisions) => decisions.map(({ input }) => input.command);

describe.each(RECORDED_VERSIONS)("sessions of Codex %s", (version) => {
  test("a replayed hook gets the inputs that the live hook got", async () => {
    const echo = hook("throw new hooks.BlockError(JSON.stringify(input));");
    const project = await testProject({ "echo.ts": echo });
    const names = ["calls", "fork-child", "forked-subagent-child"];
    const { denied } = await replayJson(
      project,
      "echo.ts",
      ...names.map((name) => sessionFile(name, version)),
    );

    const live = fixtureRows(version, "sessions", "hook-inputs.ndjson");
    expect(denied).toHaveLength(16);
    for (const { reason } of denied) {
      const { transcript_path, ...input } = JSON.parse(reason);
      const isSame = (other) =>
        other.turn_id === input.turn_id && other.tool_use_id === input.tool_use_id;
      expect(live.find(isSame)).toMatchObject(input);
    }
  });

  test("a patch sent as a command reaches a patch hook only if it did then", async () => {
    const project = await testProject({
      "a.ts": hook('throw new hooks.BlockError("No.");', '{ matcher: "^Edi" }'),
    });
    const { denied } = await replayJson(project, "a.ts", sessionFile("calls", version));
    const live = fixtureRows(version, "sessions", "hook-inputs.ndjson").filter(
      (input) => input.tool_name === "apply_patch" && input.session_id === denied[0].sessionId,
    );
    expect(denied.map((call) => call.callId)).toEqual(
      live.map((input) => input.parent_tool_use_id ?? input.tool_use_id),
    );
  });
});

test("it summarises this project's sessions, and runs and logs nothing", async () => {
  const project = await testProject({ "guard.ts": hook(DENY + REWRITE) });
  const recorded = fixture(NEWEST, "sessions", "calls.jsonl");
  project.write({
    "../home/.codex/sessions/own.jsonl": recorded
      .replaceAll("/home/user/project", project.path())
      .replaceAll("touch forbidden", "touch forbidden \\\\u001b[2J"),
    "../home/.codex/sessions/other.jsonl": recorded,
  });
  const { stdout, stderr } = await project.cli(["replay", "guard.ts"]);
  expect(stderr).toBe("");
  expect(stdout).toContain(
    "Replayed 14 calls in 1 session through guard.ts.\n3 denied, 1 rewritten",
  );
  expect(stdout).toMatch(/3 × Forbidden\.\n.*mcp__demo__echo.*\n.*apply_patch forbidden\.txt\n/);
  expect(stdout).toContain("$ touch forbidden \\u001b[2J");
  expect(stdout).toContain("$ echo rewrite-me  →  $ true");
  expect(project.has("new.txt")).toBe(false);
  expect(existsSync(join(project.sandbox.codexHome, "codex-kit"))).toBe(false);
});

const FAULTS = `
  console.log("noise");
  if (text.includes("echo hi")) throw new Error("Thrown.");
  if (text.includes("echo bad")) await new Promise(() => {});
  if (text.includes("cat a.txt")) process.exit(0);
  if (text.includes("rewrite-me")) { await null; while (true); }
  if (text.includes("head -n")) { console.error("By exit code."); process.exit(2); }`;

test("a hook that throws, hangs, exits or spins is counted, and the replay goes on", async () => {
  const project = await testProject({
    "a.ts": hook(FAULTS + DENY, '{ unexpectedError: "error" }'),
  });
  const { calls, failed, denied } = await replayJson(project, "a.ts", CALLS, "--timeout", "0.5");
  expect(calls).toBe(14);
  expect(commands(failed)).toEqual([
    "echo hi",
    "echo bad >&2; exit 3",
    "cat a.txt",
    "echo rewrite-me",
  ]);
  expect(denied.map(({ reason }) => reason)).toEqual([
    "Forbidden.",
    "noise\nBy exit code.",
    "Forbidden.",
    "Forbidden.",
  ]);
});

test.each(['{ unexpectedError: "block" }', "{}"])(
  "a hook with %s denies the calls on which it breaks",
  async (config) => {
    const body =
      'if (text.includes("echo hi")) throw 1; if (text.includes("cat a")) process.exit(0);';
    const project = await testProject({ "a.ts": hook(body, config) });
    const { failed, denied } = await replayJson(project, "a.ts", CALLS);
    expect(commands(denied)).toEqual(["echo hi", "cat a.txt"]);
    expect(failed).toEqual(denied);
  },
);

test("--against lists only the decisions that differ", async () => {
  const project = await testProject({
    "new.ts": hook(DENY + REWRITE),
    "old.ts": hook(DENY.replace("Forbidden", "Other words"), '{ matcher: "Bash|apply_patch" }'),
  });
  const { differences, denied } = await replayJson(project, "new.ts", CALLS, "--against", "old.ts");
  expect(
    differences.map(({ tool, source, against }) => [tool, source.outcome, against.outcome]),
  ).toEqual([
    ["Bash", "rewritten", "none"],
    ["mcp__demo__echo", "denied", "none"],
  ]);
  expect(denied).toHaveLength(1);
});

test("a folder is searched at any depth, and a file that is no session is named", async () => {
  const project = await testProject({
    "a.ts": hook(DENY),
    "logs/a/b/one.jsonl": fixture(NEWEST, "sessions", "calls.jsonl"),
    "logs/run.jsonl": fixture(NEWEST, "exec", "command-ok.jsonl"),
  });
  const found = await project.cli(["replay", "a.ts", "logs", "logs/a/b/one.jsonl"]);
  expect(found.stdout).toContain("14 calls in 1 session");
  expect(found.stderr).toMatch(/^Skipped .*run\.jsonl/);
  const named = await project.cli(["replay", "a.ts", "logs/run.jsonl"]);
  expect(named).toMatchObject({ status: 1, stderr: expect.stringContaining("codex-kit report") });
});

test("other events need --any-event", async () => {
  const block = 'throw new hooks.BlockError("No.")';
  const project = await testProject({
    "post.ts": hookSource(
      "PostToolUse",
      "{}",
      `(input) => { if (input.tool_response === "hi\\n") ${block}; }`,
    ),
    "prompt.ts": hookSource("UserPromptSubmit", "{}", `() => { ${block}; }`),
    "stop.ts": hookSource("Stop"),
  });
  const refused = await project.cli(["replay", "post.ts", CALLS]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("--any-event") });
  const post = await replayJson(project, "post.ts", CALLS, "--any-event");
  expect(commands(post.denied)).toEqual(["echo hi"]);
  const prompt = await replayJson(project, "prompt.ts", CALLS, "--any-event");
  expect(prompt.denied).toMatchObject([{ input: { prompt: "Try every kind of call" } }]);
  expect((await project.cli(["replay", "stop.ts", CALLS, "--any-event"])).status).toBe(1);
});

test("a command is read in the language of its session, also by a rule of a composition", async () => {
  const source = `import { BlockError, composeHooks, preToolUseHook } from "@codex-kit/hooks";
    import { analyse } from "@codex-kit/hooks/files";
    const rule = preToolUseHook({}, (input) => { throw new BlockError(analyse(input).shell); });
    export default composeHooks({}, [rule]);`;
  const recorded = fixture(RECORDED_VERSIONS[0], "sessions", "fork-parent.jsonl");
  const project = await testProject({
    "a.ts": source,
    "logs/linux.jsonl": recorded,
    "logs/windows.jsonl": recorded.replace("<shell>bash</shell>", "<shell>powershell</shell>"),
  });
  const { denied } = await replayJson(project, "a.ts", "logs");
  expect(denied.map(({ reason }) => reason)).toEqual(["bash", "powershell"]);
});

test("a ready guard's decisions come with their rules, also when it only observes", async () => {
  const source = (options) => `import { forbid, guard, recommended } from "@codex-kit/guards";
    export default guard([...recommended(), forbid("touch", { id: "no-touch" })], ${options});`;
  const recorded = fixture(NEWEST, "sessions", "calls.jsonl");
  const project = await testProject({
    "enforce.ts": source("{}"),
    "observe.ts": source('{ mode: "observe" }'),
    "session.jsonl": recorded.replaceAll("echo hi", "eval $(fnm env)"),
  });
  const decision = { rule: "no-touch", tool: "Bash", input: { command: "touch forbidden" } };
  const enforced = await replayJson(project, "enforce.ts", "session.jsonl");
  expect(enforced).toMatchObject({ denied: [decision], wouldDeny: [], failed: [] });
  expect(commands(enforced.unchecked)).toEqual(["eval $(fnm env)"]);
  const observed = await replayJson(project, "observe.ts", "session.jsonl");
  expect(observed).toMatchObject({ denied: [], wouldDeny: [decision] });
});

test("examples are the latest calls, and --since leaves out the sessions that ended before", async () => {
  const onDay = (day) =>
    fixture(NEWEST, "sessions", "fork-parent.jsonl").replace(
      /(?<="timestamp":")[^"]+/g,
      `${day}T12:00:00.000Z`,
    );
  const project = await testProject({
    "deny.ts": hook('throw new hooks.BlockError("No.");'),
    "old/a.jsonl": onDay("2026-03-09"),
    "old/b.jsonl": onDay("2026-03-01"),
  });
  const { stdout } = await project.cli(["replay", "deny.ts", "old"], { env: { TZ: "UTC" } });
  expect(stdout).toMatch(/2 × No\.\n +2026-03-09 /);
  const recent = await replayJson(project, "deny.ts", "old", "--since", "2026-03-05");
  expect(recent).toMatchObject({ sessions: 1, calls: 1 });
});

test("--against shows both rewrites, and a denial that comes of a fault", async () => {
  const breaking = 'if (text.includes("echo hi")) throw new Error("Broken.");';
  const project = await testProject({
    "a.ts": hook(REWRITE),
    "b.ts": hook(breaking + REWRITE.replace('"true"', '"pwd"'), '{ unexpectedError: "block" }'),
  });
  const { stdout } = await project.cli(["replay", "a.ts", CALLS, "--against", "b.ts"]);
  expect(stdout).toContain("$ echo rewrite-me  →  $ true  (against: $ pwd)");
  expect(stdout).toContain("a.ts: no opinion; b.ts: denied (it broke)");
});
