import { spawn } from "node:child_process";
import { once } from "node:events";
import { parseRun } from "@codex-kit/protocol";
import { expect, test } from "vitest";
import { fixture } from "../../../tools/src/fixtures.js";
import { CLI, FIXTURES } from "../../../tools/src/paths.js";
import { runProgram } from "../../../tools/src/project.js";

const recorded = (name) => fixture("0.177.3/exec", `${name}.jsonl`);
const report = (input, ...args) =>
  runProgram(process.execPath, [CLI, "report", ...args], { input });

test.each([
  ["command-nonzero", 0, /exit 3 +\/bin\/bash.*\| bad.*tokens +220.*Answer:\n {2}Done\./s],
  ["file-multi", 0, /add +\/home\/user\/project\//],
  ["stream-retry-then-ok", 0, /notice +Reconnecting/],
  ["command-still-running", 0, /unfinished +\/bin\/bash/],
  ["http-429", 1, /tokens +unknown\nstatus +failed \(rate_limited, a retry may help\)/],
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
});

test("--json is the summary, and --answer only a completed turn's answer", async () => {
  const { events: _, ...summary } = parseRun(recorded("unicode"));
  expect(JSON.parse((await report(recorded("unicode"), "--json")).stdout)).toEqual({
    ...summary,
    totalTokens: 110,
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

test("a command shows while the run is still going", async () => {
  const lines = recorded("command-ok").split("\n");
  const started = lines.findIndex((line) => line.includes("item.started")) + 1;
  const child = spawn(process.execPath, [CLI, "report"]);
  child.stdin.write(`${lines.slice(0, started).join("\n")}\n`);
  expect(String(await once(child.stdout, "data"))).toMatch(/^running/);
  child.stdin.end(lines.slice(started).join("\n"));
  expect(await once(child, "exit")).toEqual([0, null]);
});
