import { spawn } from "node:child_process";
import { once } from "node:events";
import { parseRun } from "@codex-kit/protocol";
import { describe, expect, test } from "vitest";
import { fixture } from "../../../tools/src/fixtures.js";
import { cliInProcess } from "../../../tools/src/in-process.js";
import { CLI, FIXTURES } from "../../../tools/src/paths.js";

const recorded = (name) => fixture("0.177.3/exec", `${name}.jsonl`);
const report = (input, ...args) => cliInProcess(["report", ...args], { input });

test.each([
  ["command-nonzero", 0, /exit 3 +\/bin\/bash.*\| bad.*tokens +220.*Answer:\n {2}Done\./s],
  ["file-multi", 0, /add +\/home\/user\/project\//],
  ["stream-retry-then-ok", 0, /notice +Reconnecting/],
  ["command-still-running", 0, /unfinished +\/bin\/bash/],
  ["http-429", 1, /tokens +unknown\nstatus +failed \(rate_limited, a retry may help\)/],
  ["stream-rate-limit", 1, /failed \(rate_limited, retry in 1 s\)/],
  ["command-ok", 0, /note +.*files that commands changed cannot be listed/],
  ["sigint", 2, /status +incomplete/],
])("%s exits with %i", async (name, status, shown) => {
  expect(await report("", `${FIXTURES}/0.177.3/exec/${name}.jsonl`)).toMatchObject({
    status,
    stdout: expect.stringMatching(shown),
  });
});

test("unreadable input exits with 3", async () => {
  expect(await report("All done.\n", "-")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("--json"),
  });
  expect(await report("", "missing.jsonl")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("missing.jsonl"),
  });
  expect(await report("", "..")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("cannot be read from ..: EISDIR"),
  });
});

test("--json is the summary, and --answer only a completed turn's answer", async () => {
  const { events: _, ...summary } = parseRun(recorded("unicode"));
  expect(JSON.parse((await report(recorded("unicode"), "--json")).stdout)).toEqual({
    ...summary,
    totalTokens: 110,
    decisions: [],
  });
  expect((await report(recorded("unicode"), "--answer")).stdout).toBe(`${summary.result}\n`);
  expect(await report(recorded("message-then-failure"), "--answer")).toMatchObject({
    status: 1,
    stdout: "",
  });
});

test("--answer exits with 3 when the answer's line cannot be read", async () => {
  const damaged = recorded("command-ok").replace('"text":"Done."', '"text":null');
  expect(await report(damaged, "--answer")).toMatchObject({ status: 3, stdout: "" });
});

test("no control character from the stream is printed raw", async () => {
  const controls = "\\u001b]0;x\\u0007\\r\\u009b\\u202e";
  const stream = `${recorded("command-nonzero").replace(/bad|Done/g, controls)}\x1b[2J\n`;
  for (const flags of [[], ["--json"]])
    expect((await report(stream, ...flags)).output).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  expect((await report("\x1b[2J\x9b\n")).output).not.toMatch(/(?!\n)\p{Cc}/u);
});

test.each(["::add-mask::x", "##[error]x", "##vso[task.complete]", "##teamcity[buildStatus]"])(
  "a CI runner does not get to obey %s",
  async (command) => {
    const { stdout } = await report(recorded("command-nonzero").replace("Done", command));
    expect(stdout).not.toContain(command);
    expect(stdout).toMatch(/\\u00(3a|5b)/);
  },
);

test("a colour in the middle of a secret does not keep it from being masked", async () => {
  const coloured = `\\u001b[31mghp_\\u001b[0m${"a1B2c3".repeat(6)}`;
  const output = `"aggregated_output":"${coloured}"`;
  const stream = recorded("command-nonzero").replace(/"aggregated_output":"[^"]+"/, output);
  expect((await report(stream)).stdout).toContain("| [masked]\n");
});

test("a command shows while the run is still going", async () => {
  const lines = recorded("command-ok").split("\n");
  const started = lines.findIndex((line) => line.includes("item.started")) + 1;
  const child = spawn(process.execPath, [CLI, "report"]);
  child.stdin.write(`${lines.slice(0, started).join("\n")}\n`);
  expect(String(await once(child.stdout, "data"))).toMatch(/^running/);
  child.stdin.end(lines.slice(started).join("\n"));
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("empty input is incomplete, and points to Codex's stderr", async () => {
  expect(await report("\n")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Codex wrote nothing.*its stderr/),
  });
});

test("a session file is left to the sessions command", async () => {
  expect(await report('{"timestamp":"t","type":"session_meta","payload":{}}\n')).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("codex-kit sessions"),
  });
});

test("another agent's events are noted", async () => {
  expect(await report(`{"type":"assistant"}\n${recorded("plain-answer")}`)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^notice +Ignored 1 event .*another agent.*: assistant/),
  });
});

describe("secrets", () => {
  const token = `ghp_${"aB3xY9".repeat(6)}`;
  const keyLine = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7";
  const key = `-----BEGIN PRIVATE KEY-----\\n${`${keyLine}\\n`.repeat(9)}-----END PRIVATE KEY-----`;
  const run = recorded("command-nonzero")
    .replaceAll("echo bad", `echo ${token}`)
    .replace("bad\\n", key)
    .replace("Done.", `Use ${token}`);
  // The parser's quotation of the second line ends in the middle of the token.
  const stream = `${run}noise ${token}\n${"x ".repeat(90)}${token}\n`;

  test.each([[[]], [["--markdown"]], [["--json"]]])(
    "are masked with the flags %j",
    async (flags) => {
      const { output } = await report(stream, ...flags);
      expect(output).toContain("Use [masked]");
      expect(output).not.toContain("aB3xY9");
      expect(output).not.toContain(keyLine);
    },
  );

  test("are masked when the input is refused", async () => {
    expect((await report(`key ${token}\n`)).stderr).toContain("key [masked]");
  });

  test("stay exact in --answer, and with --no-mask", async () => {
    expect((await report(stream, "--answer")).stdout).toBe(`Use ${token}\n`);
    const { stdout } = await report(stream, "--json", "--no-mask");
    expect(JSON.parse(stdout).result).toBe(`Use ${token}`);
  });
});
