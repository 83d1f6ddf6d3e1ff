import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dispatch } from "@codex-kit/hooks/internal";
import { bashInput } from "@codex-kit/testing";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { approveReadOnly } from "../src/index.js";
import { USUAL_FILES, useProject } from "./support.js";

const { top, root, write } = useProject({
  ...USUAL_FILES,
  "deploy/notes.md": "",
  "deploy/.env": "",
});
const transcript = join(top, "transcript.jsonl");

// Real transcripts are read in tools/e2e/test/ready-rules.test.ts. These only vary the version.
const headerOf = (version) =>
  `${JSON.stringify({ type: "session_meta", payload: { cli_version: version } })}\n`;

beforeAll(() => {
  writeFileSync(join(top, "outside.txt"), "");
  symlinkSync(top, join(root, "dist/out"));
});

async function answerTo(line, { header = headerOf("0.177.3"), ...fields } = {}) {
  writeFileSync(transcript, header);
  const input = { hook_event_name: "PermissionRequest", cwd: root, transcript_path: transcript };
  const { kind } = await dispatch(approveReadOnly(), bashInput(line, { ...input, ...fields }));
  return kind;
}

test.each([
  "cat notes.txt",
  `cat ${root}/notes.txt`,
  "git status --short && git log --oneline -5",
  "sed -n 1,20p src/app.ts | head -5",
  "rg /api/users src",
  "grep -rn TODO src",
  "rg TODO deploy",
  "wc -l src/*.ts",
  "ls -la",
  "cd src && cat app.ts",
])("approves %s", async (line) => {
  expect(await answerTo(line)).toBe("approve");
});

test.each([
  "touch a.txt",
  "cat notes.txt > copy.txt",
  "./cat notes.txt",
  "GIT_EXTERNAL_DIFF=./x.sh git diff",
  "cat .env",
  "git show HEAD:.env",
  "grep -r KEY deploy",
  "rg --hidden KEY deploy",
  "cat ../../outside.txt",
  "cat dist/out/outside.txt",
  "ls dist/out",
  "cd dist && ls out",
  "grep -R a dist",
  "ls /",
  "ls ~",
  "cd && ls",
  `git -C ${top} log`,
  'cat "$FILE"',
  "echo $NPM_TOKEN",
  "printenv",
  "jq -n env",
])("leaves %s to the user", async (line) => {
  expect(await answerTo(line)).toBe("none");
});

test.each([
  ["a nested repository", "v/.git/HEAD", "git -C v status"],
  ["a nested repository that it does not name", "v/deep/.git", "git status"],
  ["a bare repository", "v/HEAD", "cd v && git log"],
  ["a submodule", ".gitmodules", "git diff"],
  ["another git folder", "v/config", "git --git-dir=v status"],
])("leaves git to the user if there is %s", async (_, file, line) => {
  write({ [file]: "" });
  onTestFinished(() => rmSync(join(root, file.split("/")[0]), { recursive: true }));
  expect([await answerTo(line), await answerTo("cat notes.txt")]).toEqual(["none", "approve"]);
});

test.each([
  ["core.hooksPath", "hooks"],
  ["include.path", "../shared.config"],
  ["core.fsmonitor", "scripts/watch"],
  ["diff.external", "scripts/diff"],
  ["diff.notebook.textconv", "python3 scripts/show.py"],
  ["filter.strip.clean", "python3 scripts/strip.py"],
])("leaves git to the user if %s leads into the project", async (key, value) => {
  const git = (...args) => execFileSync("git", args, { cwd: root });
  write({ "hooks/post-index-change": "" });
  git("init", "--quiet");
  git("config", "core.fsmonitor", "false");
  expect(await answerTo("git -C src status")).toBe("approve");
  git("config", key, value);
  onTestFinished(() => git("config", "--unset", key));
  expect(await answerTo("git -C src status")).toBe("none");
});

test("leaves a command to the user if the model runs it in another folder", async () => {
  expect(await answerTo("ls", { cwd: top })).toBe("none");
});

test.each([
  [headerOf("0.145.0"), "none"],
  [headerOf("0.177.3-alpha.1"), "none"],
  [headerOf("1.0.0"), "approve"],
  [headerOf("nightly"), "none"],
  [headerOf(undefined), "none"],
  ["", "none"],
  ["null\n", "none"],
])("with the transcript %j, the answer is %s", async (header, kind) => {
  expect(await answerTo("ls", { header })).toBe(kind);
});

test("has no opinion without a transcript", async () => {
  expect(await answerTo("ls", { transcript_path: null })).toBe("none");
  expect(await answerTo("ls", { transcript_path: join(top, "missing") })).toBe("none");
});
