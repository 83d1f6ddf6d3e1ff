import { expect, test } from "vitest";
import { commandsOf, event, functionCall, line, meta, output, read } from "./session-lines.js";

const script = (input, call_id = "c") =>
  line("response_item", { type: "custom_tool_call", name: "exec", call_id, input });
const run = (args) => `await tools.exec_command(${args});`;
const item = (fields) => event("item_completed", { item: fields });
const ran = (command) =>
  item({
    type: "CommandExecution",
    id: `exec-${command}`,
    command: ["sh", "-c", command],
    exit_code: 0,
  });
const PAGINATED = meta({ history_mode: "paginated" });
const RESPONSE = line("token_usage_record", {});
const TURN_END = event("task_complete");
const DENIED = output([
  { text: "Script failed\n" },
  { text: "Script error:\nCommand blocked by PreToolUse hook: No" },
]);

test.each([
  [run(`{ cmd: 'a\\'b\\n\\u0041\\x42\\u{1F642}' }`), "a'b\nAB🙂"],
  [run('{ cmd: "\\u{01F642}\\u{10FFFD}" }'), "🙂\u{10FFFD}"],
  [run("{ cmd: `a\r\nb\rc\\r` }"), "a\nb\nc\r"],
  [run("{ cmd: String.raw`a\r\nb` }"), "a\nb"],
  [run('{ cmd: "a\\\rb\\\u2028c" }'), "abc"],
  [run('{ "cmd": `a\nb`, }'), "a\nb"],
  [run("{ cmd: String.raw`a\\nb` }"), "a\\nb"],
  [run('{ cmd: "a" + "b", yield_time_ms: 2 * 1000 }'), "ab"],
  [`const cmd = "ls"\n${run("{ cmd }")}`, "ls"],
  [`const args = { cmd: "ls" }; ${run("args")}`, "ls"],
  ['await globalThis.tools.exec_command({ cmd: "ls" })', "ls"],
  ['await tools["exec_command"]({ cmd: "ls" })', "ls"],
  [`// ${run('{ cmd: "no" }')}\ntext("tools.x()"); /tools.y(')/; ${run('{ cmd: "ls" }')}`, "ls"],
  ['text(`${(await tools.exec_command({ cmd: "ls" })).output}`)', "ls"],
])("reads %s", async (source, command) => {
  const session = await read(meta(), script(source));
  expect(commandsOf(session)).toEqual([command]);
  expect(session.unreadableCalls).toBe(0);
});

test("reads numbers with a sign and separators", async () => {
  const session = await read(
    meta(),
    script("await tools.mcp__db__seek({ by: -1_000, to: 0x1_0 })"),
  );
  expect(session.calls[0].input).toEqual({ by: -1000, to: 16 });
});

test.each([
  run('{ cmd: "\\u{110000}" }'),
  run('{ cmd: "\\154s" }'),
  run("{ cmd: `ls ${folder}` }"),
  run('{ cmd: "ls", ...more }'),
  run('{ cmd: "ls", workdir: folder }'),
  run('{ cmd: "ls".repeat(2) }'),
  run("{ cmd: (() => { globalThis.wasRun = true; })() }"),
  `let cmd = "ls"; cmd += " -l"; ${run("{ cmd }")}`,
  `const cmd = "ls"; list.map(async (cmd) => { ${run("{ cmd }")} })`,
  `const cmd = "ls"\n  .toUpperCase(); ${run("{ cmd }")}`,
  "const { exec_command } = tools;",
  "await tools[name]({})",
  'await globalThis["tools"].exec_command({ cmd: "ls" })',
  "await eval(code)",
  "await new Function(code)()",
  "await tools.exec_command({",
  `${"[".repeat(50_000)}${"]".repeat(50_000)}`,
])("counts script %# as unreadable", async (source) => {
  expect(await read(meta(), script(source))).toMatchObject({ calls: [], unreadableCalls: 1 });
  expect(globalThis).not.toHaveProperty("wasRun");
});

test("where commands have items, a branch with none was not taken", async () => {
  const source = `if (x) ${run('{ cmd: "a" }')} else ${run('{ cmd: "b" }')}`;
  const records = [script(source), RESPONSE, ran("b")];
  expect(commandsOf(await read(PAGINATED, ...records, TURN_END))).toEqual(["b"]);
  expect(commandsOf(await read(meta(), script(source), TURN_END))).toEqual(["a", "b"]);
  // Before the turn ends, the command of that branch may still be running.
  expect(commandsOf(await read(PAGINATED, ...records))).toEqual(["a", "b"]);
});

test("a command that a hook rewrote, or that outlives its script, is listed once", async () => {
  const { calls } = await read(
    meta(),
    script(run('{ cmd: "slow" }')),
    script(run('{ cmd: "asked" }'), "d"),
    ran("slow"),
    ran("rewritten"),
  );
  expect(calls.map((call) => [call.input.command, call.exitCode])).toEqual([
    ["slow", 0],
    ["asked", 0],
  ]);
});

test("among concurrent calls, a denial goes to the only one with no item", async () => {
  const source =
    'Promise.all([tools.exec_command({ cmd: "a" }), tools.exec_command({ cmd: "b" })])';
  const denials = async (...rest) =>
    (await read(PAGINATED, script(source), RESPONSE, ...rest)).calls.map((call) => call.denial);
  expect(await denials(DENIED, ran("a"))).toEqual([undefined, "No"]);
  expect(await denials(DENIED)).toEqual([undefined, undefined]);
});

test("a script's result can come through wait", async () => {
  const { calls } = await read(
    meta(),
    script(run('{ cmd: "a" }')),
    output("Script running with cell ID 7\n"),
    functionCall("wait", { cell_id: "7" }, "w"),
    DENIED.replace('"call_id":"c"', '"call_id":"w"'),
  );
  expect(calls).toMatchObject([{ input: { command: "a" }, denial: "No" }]);
});

test("a wait counts as one for a process only if an earlier turn started the script", async () => {
  const wait = functionCall("wait", { cell_id: "7" }, "w");
  const { turns } = await read(
    meta(),
    script(run('{ cmd: "a" }')),
    output("Script running with cell ID 7\n"),
    wait,
    event("task_started", { turn_id: "next" }),
    wait,
  );
  expect(turns.map((turn) => turn.stdinWrites)).toEqual([0, 1]);
});

test("a computed patch is written again from the changes in its item", async () => {
  const changes = {
    "/repo/a": { type: "add", content: "x\n" },
    "/repo/b": { type: "update", unified_diff: "@@ -1 +1 @@\n-1\n+2\n", move_path: "/repo/c" },
    "/repo/d": { type: "delete" },
  };
  const session = await read(
    meta(),
    script("await tools.apply_patch(make())"),
    item({ type: "FileChange", id: "exec-1", changes }),
  );
  expect(session.unreadableCalls).toBe(0);
  expect(commandsOf(session)[0].split("\n").slice(1, -1)).toEqual([
    "*** Add File: /repo/a",
    "+x",
    "*** Update File: /repo/b",
    "*** Move to: /repo/c",
    "@@",
    "-1",
    "+2",
    "*** Delete File: /repo/d",
  ]);
});
