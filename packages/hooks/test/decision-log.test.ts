import { execFile, execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeEach, expect, test, vi } from "vitest";
import { readDecisions } from "../src/decision-log/index.js";
import { decisionLogFolder } from "../src/decision-log/location.js";
import { logDecision } from "../src/decision-log/write.js";
import * as hooks from "../src/index.js";
import { dispatch, withFindings } from "../src/internal.js";
import { bash, builderOf, call, fail, recordedInput } from "./call.js";

let home: string;
let folder: string;
beforeEach(() => {
  home = fs.mkdtempSync(join(tmpdir(), "decisions-"));
  folder = join(home, "codex-kit/decisions");
  vi.stubEnv("CODEX_HOME", home).stubEnv("CODEX_KIT_DECISIONS", "").stubEnv("TMPDIR", home);
  return () => {
    vi.unstubAllEnvs();
    fs.rmSync(home, { recursive: true });
  };
});

const firstFile = () => join(folder, "decisions-000001.jsonl");
const denying = (reason = "No.", config = {}) =>
  hooks.preToolUseHook(config, () => Promise.reject(new hooks.BlockError(reason)));
const log = (hook, input = recordedInput(hook.hookEventName)) =>
  dispatch(hook, input, { name: "guard.ts", record: logDecision });

async function records(query?) {
  const found = [];
  for await (const record of readDecisions(query)) found.push(record);
  return found;
}

test("a deny is one record, which only the user can read", async () => {
  const input = bash("git push -f");
  await log(denying(), input);
  expect(await records()).toEqual([
    {
      version: 1,
      time: expect.stringMatching(/^\d{4}-.*Z$/),
      sessionId: input.session_id,
      turnId: input.turn_id,
      toolUseId: input.tool_use_id,
      cwd: input.cwd,
      sessionCwd: process.cwd(),
      event: "PreToolUse",
      hook: "guard.ts",
      outcome: "denied",
      reason: "No.",
      durationMs: expect.any(Number),
      subject: "git push -f",
    },
  ]);
  expect([folder, firstFile()].map((path) => fs.statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600,
  ]);
});

test.each([
  ["UserPromptSubmit", {}, { decision: "block" }, "prompt-blocked"],
  ["PostToolUse", {}, { decision: "block" }, "denied"],
  ["Stop", {}, { decision: "block" }, "continued"],
  ["Stop", { maxContinuations: 0 }, { decision: "block" }, "gave-up"],
  ["PreCompact", {}, { continue: false }, "stopped"],
  ["PreToolUse", {}, { updatedInput: { command: "ls" } }, "rewritten"],
  ["PermissionRequest", {}, { behavior: "allow" }, "approved"],
])("%s %j %j is logged as %s", async (event, config, options, outcome) => {
  await log(builderOf(event, "Hook")(config, () => builderOf(event, "Output")(options)));
  expect(await records()).toMatchObject([{ event, outcome }]);
});

test.each([
  ["error", "failed"],
  ["continue", "failed"],
  ["block", "denied"],
])(
  "a hook that breaks under %s is logged as %s, with its error",
  async (unexpectedError, outcome) => {
    await log(hooks.preToolUseHook({ unexpectedError }, () => fail()));
    expect(await records()).toMatchObject([{ outcome, error: "Error: boom" }]);
  },
);

test("a composition logs its rules by name, but no rewrite that a deny undid", async () => {
  const rewriter = hooks.preToolUseHook({}, () =>
    hooks.preToolUseOutput({ updatedInput: { command: "ls" } }),
  );
  await log(hooks.composeHooks({}, [rewriter, { hook: denying(), name: "frozen" }]));
  expect(await records()).toMatchObject([{ outcome: "denied", rule: "frozen" }]);
});

test("a doubt is logged only if the call was let through", async () => {
  const doubting = hooks.preToolUseHook({}, () =>
    withFindings(hooks.preToolUseOutput(), [{ outcome: "unchecked", rule: "unreadable" }]),
  );
  await log(hooks.composeHooks({}, [doubting, denying()]));
  await log(doubting);
  expect((await records()).map(({ outcome }) => outcome)).toEqual(["denied", "unchecked"]);
});

test("a leading ~ in the log's folder is the home", () => {
  vi.stubEnv("HOME", home).stubEnv("CODEX_KIT_DECISIONS", "~/log");
  expect(decisionLogFolder()).toBe(join(home, "log"));
});

test("nothing is written for no opinion, for context alone, in-process, or with the log off", async () => {
  await log(hooks.preToolUseHook({}, () => {}));
  await log(hooks.userPromptSubmitHook({}, () => "context"));
  await call(denying());
  vi.stubEnv("CODEX_KIT_DECISIONS", "OFF");
  await log(denying());
  expect([decisionLogFolder(), fs.readdirSync(home), await records()]).toEqual([undefined, [], []]);
});

test("a record holds no secret, prompt or patch content, and no long text", async () => {
  const token = `ghp_${"a1B2c3".repeat(6)}`;
  const patch =
    "*** Begin Patch\n*** Update File: a.ts\n*** Move to: b.ts\n@@\n+hidden\n*** End Patch";
  const quoting = hooks.preToolUseHook({}, ({ tool_input }) => fail(tool_input.command));
  await log(quoting, bash(`echo ${"x".repeat(970)} ${token}`));
  await log(quoting, { ...bash(patch), tool_name: "apply_patch" });
  await log(quoting, bash(`cd web && apply_patch <<'E'\n${patch}\nE`));
  await log(quoting, bash("y".repeat(5e6)));
  const prompt = recordedInput("UserPromptSubmit", { prompt: "a hidden plan" });
  await log(
    hooks.userPromptSubmitHook({}, (input) => fail(`Bad: ${input.prompt}`)),
    prompt,
  );

  expect((await records()).map(({ subject }) => subject)).toEqual([
    expect.stringMatching(/x \[masked\]$/),
    "a.ts, b.ts",
    "cd web && apply_patch <<'E'\na.ts, b.ts\nE",
    `${"y".repeat(999)}…`,
    undefined,
  ]);
  expect(fs.readFileSync(firstFile(), "utf8")).not.toMatch(/ghp_|hidden/);
});

test.each([
  [
    "apply_patch '*** Begin Patch\n*** Add File: $&\n+*** End Patch\n+hidden\n*** End Patch'; git push",
    "apply_patch '$&'; git push",
  ],
  ["apply_patch '*** Begin Patch\n*** Add File: a\n+hidden", "apply_patch 'a"],
  ["apply_patch $'*** Begin Patch\\n*** Add File: a\\n+hidden\\n*** End Patch'", "apply_patch $''"],
  ["grep -F '*** Begin Patch' log; git push", "grep -F '*** Begin Patch' log; git push"],
])("the subject of %j keeps the commands around a patch", async (command, subject) => {
  await log(denying(), bash(command));
  expect(await records()).toMatchObject([{ subject }]);
});

test.each([
  ["trimmed", (prompt) => prompt.trim()],
  ["as JSON", (prompt) => JSON.stringify({ prompt })],
])("a prompt that is quoted %s is not kept", async (_, quote) => {
  const hook = hooks.userPromptSubmitHook({}, ({ prompt }) => fail(quote(prompt)));
  await log(hook, recordedInput("UserPromptSubmit", { prompt: 'a "hidden"\nplan of ours\n' }));
  expect(await records()).toMatchObject([{ error: expect.stringContaining("[prompt]") }]);
  expect(fs.readFileSync(firstFile(), "utf8")).not.toContain("hidden");
});

test.each([
  ["cat > .env <<E\nREGION=hidden\nE\nls", "cat > .env <<E\n[text]\nE\nls"],
  ["cat <<-'E' | tee a\n\thidden\n\tE", "cat <<-'E' | tee a\n[text]\n\tE"],
  ["echo 'REGION=hidden' >> .env && ls", "echo [text] >> .env && ls"],
  ["psql <<E 2>&1\nDROP TABLE a;\nE", "psql <<E 2>&1\nDROP TABLE a;\nE"],
])("the subject of %j holds no text that goes into a file", async (command, subject) => {
  await log(denying(`Not this: ${command}`), bash(command));
  expect(await records()).toMatchObject([{ subject, reason: `Not this: ${subject}` }]);
});

test.each([
  ["at its end", "No.", ""],
  ["that the reason quotes", "`git push --force` overwrites.", `; ls ${"b ".repeat(900)}`],
])("a long command keeps the part %s", async (_, reason, rest) => {
  await log(denying(reason), bash(`ls ${"a ".repeat(900)}; git push --force${rest}`));
  const [{ subject }] = await records();
  expect(subject).toMatch(/^ls a .*….*git push --force/);
  expect(subject).toHaveLength(1000);
});

test("what an earlier release stored is masked as it is read", async () => {
  await log(denying());
  const [record] = await records();
  fs.writeFileSync(join(home, ".env"), "DB_PASSWORD=overripe-plum\n");
  const subject = "curl -su me:hidden x; cat > a <<E\nhidden and cut sh…";
  const stored = { ...record, sessionCwd: home, subject, reason: "Saw overripe-plum." };
  fs.writeFileSync(firstFile(), JSON.stringify(stored));
  expect(await records()).toMatchObject([
    { subject: "curl -su me:[masked] x; cat > a <<E\n[text]", reason: "Saw [masked]." },
  ]);
});

test("damaged lines are skipped and counted, and a cut line does not spoil the next record", async () => {
  await log(denying("first"));
  const good = fs.readFileSync(firstFile(), "utf8");
  const fromLaterRelease = JSON.stringify({ ...JSON.parse(good), version: 2, novel: true });
  const lines = [
    `\uFEFF${good.trim()}`,
    "",
    "noise",
    "[]",
    "{}",
    fromLaterRelease,
    good.slice(0, 40),
  ];
  fs.writeFileSync(firstFile(), lines.join("\r\n"));
  await log(denying("last"));

  const stream = readDecisions();
  const reasons = [];
  for await (const { reason } of stream) reasons.push(reason);
  expect([reasons, stream.skipped]).toEqual([["first", "first", "last"], 4]);
});

test("the reader leaves out other sessions and earlier times, and throws on an unreadable log", async () => {
  await log(denying(), recordedInput("PreToolUse", { session_id: "a" }));
  await log(denying(), recordedInput("PreToolUse", { session_id: "b" }));
  expect(await records({ sessionId: "b" })).toMatchObject([{ sessionId: "b" }]);
  expect(await records({ since: new Date(Date.now() + 1000) })).toEqual([]);
  await expect(records({ folder: firstFile() })).rejects.toThrow(/ENOTDIR/);
});

test("since compares moments, however a record spells its time", async () => {
  await log(denying());
  const [record] = await records();
  const later = ["2026-03-01 13:00:00Z", "2026-03-01T08:00:00-05:00"];
  const times = ["2026-03-01T16:00:00+05:30", ...later, "soon"];
  const lines = times.map((time) => JSON.stringify({ ...record, time }));
  fs.writeFileSync(firstFile(), lines.join("\n"));

  const stream = readDecisions({ since: new Date("2026-03-01T12:00:00Z") });
  const found = [];
  for await (const { time } of stream) found.push(time);
  expect([found, stream.skipped]).toEqual([later, 1]);
  expect(() => readDecisions({ since: new Date("soon") })).toThrow(/invalid Date/);
});

test("the log keeps eight files of 8 MiB, and deletes nothing else", async () => {
  await log(denying());
  fs.writeFileSync(join(folder, "notes.jsonl"), "");
  for (let round = 0; round < 10; round++) {
    const last = fs.readdirSync(folder).sort().at(-2);
    fs.truncateSync(join(folder, last), 8 * 1024 * 1024);
    await log(denying());
  }
  const names = fs.readdirSync(folder).sort();
  expect([names.length, names[0], names.at(-1)]).toEqual([
    9,
    "decisions-000004.jsonl",
    "notes.jsonl",
  ]);
});

const DIST = new URL("../dist/", import.meta.url);

test("processes that write at once never mix their lines", async () => {
  const script = `import { logDecision } from "${DIST}decision-log/write.js";
    const decision = { kind: "deny", reason: "x ".repeat(450) };
    for (let n = 0; n < 300; n++) logDecision({ name: "a", event: "Stop", decision, durationMs: 1 });`;
  const write = () => promisify(execFile)(process.execPath, ["--input-type=module", "-e", script]);
  await Promise.all([write(), write(), write(), write()]);
  expect(await records()).toHaveLength(1200);
});

test.each([
  ["a named pipe in the file's place", () => execFileSync("mkfifo", [firstFile()])],
  ["a link to a full device", () => fs.symlinkSync("/dev/full", firstFile())],
  ["a folder that cannot be made", () => vi.stubEnv("CODEX_KIT_DECISIONS", "/proc/none/log")],
  ["a file in the folder's place", () => vi.stubEnv("CODEX_KIT_DECISIONS", "/dev/null")],
])("%s loses the record and not the deny", (_, prepare) => {
  fs.mkdirSync(folder, { recursive: true });
  prepare();
  const script = `import * as hooks from "${DIST}index.js";
    hooks.execute(hooks.preToolUseHook({}, () => { throw new hooks.BlockError("No."); }));`;
  const options = { input: JSON.stringify(bash("ls")), encoding: "utf8", timeout: 30_000 };
  const result = spawnSync(process.execPath, ["--input-type=module", "-e", script], options);
  expect(result).toMatchObject({ status: 2, stderr: "No." });
});
