import { expect, test } from "vitest";
import { totalTokens } from "../src/index.js";
import { commandsOf, event, functionCall, line, meta, output, read } from "./session-lines.js";

test("the format with no envelope", async () => {
  const message = (role, text) => ({ type: "message", role, content: [{ text }] });
  const lines = [
    { id: "old", timestamp: "2025-08-25T13:19:59.315Z", instructions: null },
    { record_type: "state" },
    message("user", "<environment_context>\nCurrent working directory: /repo\n"),
    message("user", "<div> is broken"),
    { type: "function_call", name: "shell", arguments: '{"command":["ls"]}', call_id: "c" },
    { type: "function_call_output", call_id: "c", output: '{"metadata":{"exit_code":2}}' },
    message("assistant", "Fixed."),
  ];
  expect(await read(...lines.map((value) => JSON.stringify(value)))).toMatchObject({
    id: "old",
    cwd: "/repo",
    prompts: ["<div> is broken"],
    turns: [{ id: "turn-1", answer: "Fixed." }],
    calls: [
      { turnId: "turn-1", tool: "Bash", input: { command: "ls" }, cwd: "/repo", exitCode: 2 },
    ],
    problems: [],
  });
});

test.each([
  ["shell", { command: ["bash", "-lc", "ls | wc"] }, "Bash", "ls | wc"],
  ["shell", { command: ["/bin/zsh", "-c", "ls"] }, "Bash", "ls"],
  ["shell", { command: ["rg", "it's; rm", ""] }, "Bash", "rg 'it'\\''s; rm' ''"],
  ["shell", { command: ["bash", "run.sh", "x"] }, "Bash", "bash run.sh x"],
  ["container.exec", { command: ["ls"] }, "Bash", "ls"],
  ["shell_command", { command: "ls" }, "Bash", "ls"],
  ["shell", { command: ["apply_patch", "PATCH"] }, "apply_patch", "PATCH"],
  ["apply_patch", { input: "PATCH" }, "apply_patch", "PATCH"],
])("%s with %j", async (name, args, tool, command) => {
  const { calls } = await read(meta(), functionCall(name, args));
  expect(calls.map((call) => [call.tool, call.input])).toEqual([[tool, { command }]]);
});

test("local_shell_call", async () => {
  const action = { type: "exec", command: ["sh", "-c", "ls"], working_directory: "../other" };
  const call = line("response_item", { type: "local_shell_call", call_id: "c", action });
  expect((await read(meta(), call)).calls).toMatchObject([{ tool: "Bash", cwd: "/other" }]);
});

test.each([
  ["Exit code: 127\nWall time: 0 seconds\nOutput:\nExit code: 1\n", 127],
  [
    "failed in sandbox LinuxSeccomp with execution error: sandbox denied exec error, exit code: 2",
    2,
  ],
  ["Process running with session ID 4\nOutput:\nProcess exited with code 1\n", undefined],
  ["aborted by user", undefined],
])("the exit code in %j", async (text, exitCode) => {
  const { calls } = await read(
    meta(),
    functionCall("shell_command", { command: "x" }),
    output(text),
  );
  expect(calls[0].exitCode).toBe(exitCode);
});

test("a session from Windows is in PowerShell, unless a call names another shell", async () => {
  const { calls } = await read(
    meta({ cwd: "C:\\repo" }),
    functionCall("shell_command", { command: "dir", workdir: "src/../lib" }),
    functionCall("shell", { command: ["powershell.exe", "-NoProfile", "-Command", "gci"] }),
    functionCall("shell", { command: ["bash", "-lc", "ls"], workdir: "D:/x" }),
  );
  expect(calls.map((call) => [call.input.command, call.shell, call.cwd])).toEqual([
    ["dir", "powershell", "C:\\repo\\lib"],
    ["gci", "powershell", "C:\\repo"],
    ["ls", "bash", "D:\\x"],
  ]);
});

const counts = (input_tokens) => ({ input_tokens, output_tokens: 0, total_tokens: input_tokens });
const tokenCount = ([total, last], time = undefined) =>
  event(
    "token_count",
    { info: { total_token_usage: counts(total), last_token_usage: counts(last) } },
    time,
  );

test.each([
  [
    "repeats",
    [
      [10, 10],
      [10, 10],
      [30, 20],
      [30, 7],
    ],
    30,
  ],
  [
    "starts again",
    [
      [10, 10],
      [30, 20],
      [5, 5],
      [12, 7],
    ],
    42,
  ],
  [
    "falls back to an earlier one",
    [
      [10, 10],
      [30, 20],
      [15, 5],
    ],
    35,
  ],
  [
    "misses a line",
    [
      [10, 10],
      [60, 20],
    ],
    60,
  ],
  [
    "comes from two processes",
    [
      [100, 100],
      [5, 5],
      [110, 10],
      [5, 3],
      [12, 7],
    ],
    122,
  ],
])("a total that %s", async (_, steps, expected) => {
  const { usage } = await read(meta(), ...steps.map((step) => tokenCount(step)));
  expect(totalTokens(usage)).toBe(expected);
});

test("a total that Codex sets to the size of a full context window is no usage", async () => {
  const withTotal = (input_tokens, total_tokens) =>
    event("token_count", {
      info: { total_token_usage: { ...counts(input_tokens), total_tokens } },
    });
  const { usage } = await read(meta(), withTotal(50, 50), withTotal(0, 9000), withTotal(20, 9020));
  expect(usage).toEqual(counts(70));
});

test("a fork with no turn ids starts at the first pause after its copy", async () => {
  const later = "2025-11-01T10:00:09.000Z";
  const session = await read(
    meta({ timestamp: "2025-11-01T10:00:00.000Z" }),
    meta({ id: "parent" }),
    event("user_message", { message: "Old" }),
    functionCall("shell_command", { command: "old" }),
    tokenCount([100, 100]),
    event("user_message", { message: "New" }, later),
    functionCall("shell_command", { command: "new" }, "d", later),
    tokenCount([130, 30], later),
  );
  expect(session).toMatchObject({ id: "thread", kind: "fork", parent: "parent", prompts: ["New"] });
  expect(commandsOf(session)).toEqual(["new"]);
  expect(totalTokens(session.usage)).toBe(30);
});

test("a repeated header changes nothing", async () => {
  const prompt = (message) => event("user_message", { message });
  const session = await read(meta(), meta(), prompt("One"), meta({ id: "other" }), prompt("Two"));
  expect(session).toMatchObject({ id: "thread", kind: "main", prompts: ["One", "Two"] });
});

test("a count that starts again above its old total loses nothing", async () => {
  const totals = [
    [120, 120],
    [240, 120],
    [520, 520],
  ];
  const { usage } = await read(meta(), ...totals.map((total) => tokenCount(total)));
  expect(usage).toEqual(counts(760));
});
