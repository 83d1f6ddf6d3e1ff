import { parseRun } from "@codex-kit/protocol";
import { fixture } from "@codex-kit/tools/fixtures";
import { testProject } from "@codex-kit/tools/test-support";
import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { codeBlock, codeSpan } from "../../../packages/cli/src/text/markdown.js";

const RUNS = ["stream-retry-then-ok", "command-nonzero", "file-multi"]
  .map((name) => fixture("0.177.3/exec", `${name}.jsonl`))
  .join("");
const { events, threadId } = parseRun(RUNS);
const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** Each piece that could take effect has the word "evil" in it. */
const PIECES = [
  ...["`", "```", "`".repeat(300), "~~~", "\n", "\r", "\n\n", " ", "\t", "\\", "|", "\u2028"],
  ...["@evil", "<img src=evil>", "[evil](https://evil.example)", "# evil", "**evil**", "<!--evil"],
  ...["\n::error::evil", "##[error]evil", "```suggestion evil"],
];

function expectOnlyText(markdown) {
  const outsideCode = marked.parse(markdown).replace(/<code[^>]*>[^<]*<\/code>/g, "");
  expect(outsideCode).not.toContain("evil");
  expect(markdown).not.toMatch(/^\s*::.*::|##\[|\r/m);
}

function decision(fields) {
  const record = { version: 1, time: "2026-03-01T10:00:00.000Z", sessionId: threadId };
  return { ...record, event: "PreToolUse", hook: "guard.ts", outcome: "denied", ...fields };
}

async function summaryOf(input, decisions) {
  const log = { "log/decisions-000001.jsonl": jsonLines(decisions) };
  const project = await testProject(log, { git: false });
  const env = { CODEX_KIT_DECISIONS: "log" };
  const { status, stdout } = await project.cli(["report", "--markdown"], { input, env });
  expect(status).toBe(0);
  return stdout;
}

/** The recorded events, with this text in every field that a model or a command fills. */
function runSaying(text) {
  const fields = ["text", "command", "path", "kind", "message"];
  const replace = (field, value) => (fields.includes(field) ? text : value);
  return events.map((event) => `${JSON.stringify(event, replace)}\n`).join("");
}

test("the summary has the outcome, tokens, answer, decisions, commands and files", async () => {
  const denied = decision({ rule: "git.force-push", subject: "git push -f", reason: "No." });
  const summary = await summaryOf(RUNS, [denied]);
  expect(summary).toMatch(/^## Codex run: completed\n\nTokens: 220 /);
  expect(summary).toContain("### Answer\n\n```text\nDone.\n```");
  expect(summary).toContain("- `denied` by `guard.ts (git.force-push)`: `git push -f`\n  - `No.`");
  expect(summary).toMatch(/1 command, of which 1 did not succeed\.\n\n- `exit 3` `\/bin\/bash/);
  expect(summary).toContain("- `add` `/home/user/project/new.txt`");
  expect(summary).toContain("the files that commands changed cannot be listed");
  expect(summary).toMatch(/### Notes\n\n- `Reconnecting/);
});

test("no text gets out of a code span or a code block", () => {
  const text = fc.array(fc.constantFrom(...PIECES)).map((pieces) => pieces.join(""));
  const property = fc.property(text, text, (first, second) => {
    const markdown = `- ${codeSpan(first)} ${codeSpan(second)}\n\n${codeBlock(first, 100)}\n\n# End`;
    expectOnlyText(markdown);
    expect(marked.parse(markdown)).toMatch(/<h1>End<\/h1>\n$/);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("no field of the run or of a decision takes effect", async () => {
  const text = PIECES.toReversed().join("");
  const fields = { hook: text, rule: text, outcome: text, subject: text, reason: text };
  const summary = await summaryOf(`${runSaying(text)}<b>@evil</b>\n`, [decision(fields)]);
  expect(summary).toContain("@evil");
  expectOnlyText(summary);
});

test("a huge run fits in a comment, and keeps the decision that matters", async () => {
  const text = "🙂`\u001b".repeat(100);
  const input = runSaying(text).repeat(200) + runSaying(text.repeat(100));
  const approvals = Array(500).fill(decision({ outcome: "approved", subject: text }));
  const summary = await summaryOf(input, [...approvals, decision({ subject: "the last one" })]);

  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(65_536);
  expect(summary).toContain("`the last one`");
  expect(summary).toContain("500 approved, 1 denied");
  expect(summary.match(/^- … and \d+ more$/gm)).toHaveLength(4);
  expect(summary).not.toContain("\ufffd");
});
