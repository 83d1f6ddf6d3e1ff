import { HOOK_EVENT_NAMES, HOOK_EVENTS } from "@codex-kit/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as hooks from "../src/index.js";
import { builderOf, call, recordedInput } from "./call.js";

const answering = (event, options) =>
  builderOf(event, "Hook")({}, () => builderOf(event, "Output")(options));
const blocked = (reason) => ({ status: "blocked", reason: expect.stringMatching(reason) });
const none = { status: "completed", decision: "none" };
const deny = { permissionDecision: "deny", permissionDecisionReason: "No." };

test.each([
  ["PreToolUse", { permissionDecision: "deny" }, blocked(/hook guard/)],
  ["PreToolUse", { ...deny, permissionDecisionReason: " \u0085" }, blocked(/hook guard/)],
  [
    "PreToolUse",
    { ...deny, continue: false, suppressOutput: true, updatedInput: {} },
    blocked(/^No\.$/),
  ],
  ["PreToolUse", { ...deny, permissionDecisionReason: "No \uD83D" }, blocked(/^No \uFFFD$/)],
  ["PreToolUse", { permissionDecision: "ask" }, blocked(/ask the user/)],
  ["PreToolUse", { continue: false, stopReason: "Enough." }, blocked(/Enough.*stop the turn/)],
  ["PreToolUse", { permissionDecision: "allow" }, none],
  ["PreToolUse", { decision: "approve" }, none],
  [
    "PreToolUse",
    { updatedInput: { command: "ls" } },
    { decision: "allow", updatedInput: { command: "ls" } },
  ],
  [
    "PreToolUse",
    { decision: "block", reason: "No.", permissionDecision: "allow", updatedInput: {} },
    blocked(/No/),
  ],
  ["PostToolUse", { updatedMCPToolOutput: { safe: 1 } }, blocked(/^{"safe":1}$/)],
  ["PermissionRequest", { behavior: "allow", updatedInput: { command: "ls" } }, none],
  ["PermissionRequest", { behavior: "deny", message: "No.", interrupt: true }, blocked(/No/)],
  ["UserPromptSubmit", { decision: "block" }, blocked(/hook guard/)],
  ["Stop", { decision: "block", reason: "Go on.", continue: false }, blocked(/Go on/)],
])("%s %j is corrected, and the change is reported", async (event, options, expected) => {
  const warnings = [];
  const stop = hooks.logger.on("warn", ({ message }) => warnings.push(message));
  const { verdict, stderr } = await call(answering(event, options));
  stop();
  expect(verdict).toMatchObject(expected);
  expect(stderr).toMatch(/^guard: for Codex to honour the answer/);
  expect(warnings).toEqual([stderr.trim()]);
});

test("a right answer is sent with no remark", async () => {
  const { stdout, stderr } = await call(
    answering("PreToolUse", { ...deny, systemMessage: "a \\ud83d b" }),
  );
  expect(JSON.parse(stdout)).toEqual(
    hooks.preToolUseOutput({ ...deny, systemMessage: "a \\ud83d b" }).stdout,
  );
  expect(stderr).toBe("");
});

test("rawOutput is sent exactly", async () => {
  const hook = hooks.preToolUseHook({}, () => hooks.rawOutput({ novel: true }, "note"));
  expect(await call(hook)).toMatchObject({ stdout: '{"novel":true}', stderr: "note", exitCode: 0 });
});

test("a deny survives a field that cannot be serialised, and a missing builder", async () => {
  const circular = {};
  circular.self = circular;
  const { verdict } = await call(
    answering("PreToolUse", { ...deny, updatedInput: circular, additionalContext: 1n }),
  );
  expect(verdict).toMatchObject(blocked(/No/));
  expect((await call(hooks.preToolUseHook({}, () => deny))).verdict).toMatchObject(blocked(/No/));
});

const text = fc.oneof(
  fc.string({
    unit: fc.constantFrom(
      "a",
      " ",
      "\n",
      "\u0085",
      "\uFEFF",
      "\uD83D",
      "\uDE00",
      "\\",
      "ud83d",
      '"',
      "\0",
    ),
  }),
  fc.constant(null),
);
const deep = fc
  .integer({ min: 120, max: 130 })
  .map((depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth)));
const json = fc.oneof(fc.jsonValue(), fc.dictionary(text.map(String), text), deep);
const anyOptions = fc.record(
  {
    continue: fc.boolean(),
    suppressOutput: fc.boolean(),
    interrupt: fc.boolean(),
    decision: fc.constantFrom("approve", "block"),
    permissionDecision: fc.constantFrom("allow", "deny", "ask"),
    behavior: fc.constantFrom("allow", "deny"),
    stopReason: text,
    systemMessage: text,
    reason: text,
    message: text,
    permissionDecisionReason: text,
    additionalContext: text,
    updatedInput: json,
    updatedPermissions: json,
    updatedMCPToolOutput: json,
  },
  { requiredKeys: [] },
);
// Records come out nearly full, and so would nearly always deny.
const someOptions = anyOptions.chain((options) =>
  fc.subarray(Object.entries(options)).map(Object.fromEntries),
);

test.each(HOOK_EVENT_NAMES)("no options make %s fail, and no deny is lost", async (event) => {
  const input = recordedInput(event);
  const property = fc.asyncProperty(someOptions, async (options) => {
    const { verdict } = await call(answering(event, options), input);
    const denies =
      options.decision === "block" ||
      options.permissionDecision === "deny" ||
      options.behavior === "deny";
    expect(verdict.status).not.toBe("failed");
    if (denies && HOOK_EVENTS[event].canBlock) expect(verdict.status).toBe("blocked");
  });
  await fc.assert(property, { seed: 4, numRuns: 400 });
});
