import { expect, test, vi } from "vitest";
import * as hooks from "../src/index.js";
import { bash, call, fail, recordedInput } from "./call.js";

const { composeHooks, preToolUseHook, preToolUseOutput } = hooks;
vi.spyOn(console, "error").mockImplementation(() => {});

const rule = (handler, config = {}) =>
  preToolUseHook(config, ({ tool_input }) => handler(tool_input.command));
const deny = (reason) =>
  preToolUseOutput({ permissionDecision: "deny", permissionDecisionReason: reason });
const context = (text, config?) =>
  rule(() => preToolUseOutput({ additionalContext: text }), config);
const append = (text) =>
  rule((command) => preToolUseOutput({ updatedInput: { command: command + text } }));
const verdictOf = async (rules, input = bash("ls")) =>
  (await call(composeHooks({}, rules), input)).verdict;

test("the first deny wins, and later rules do not run", async () => {
  const later = vi.fn();
  expect((await verdictOf([rule(() => {}), rule(() => deny("one")), rule(later)])).reason).toBe(
    "one",
  );
  expect(later).not.toHaveBeenCalled();
});

test("contexts are joined, and rewrites chain", async () => {
  const verdict = await verdictOf([context("a"), append(" -l"), append(" -a"), context("b")]);
  expect(verdict).toMatchObject({ context: "a\n\nb", updatedInput: { command: "ls -l -a" } });
});

test("no rewrite escapes an earlier guard", async () => {
  const guard = rule((command) => (command.includes("secret") ? deny("No secrets.") : undefined));
  expect((await verdictOf([guard, append(" secret")])).reason).toBe("No secrets.");
  expect((await verdictOf([guard, append(" sec"), append("ret")])).reason).toBe("No secrets.");
});

test("a rule applies by its matcher, its tools or its predicate", async () => {
  const verdict = await verdictOf([
    context("matcher", { matcher: "apply_patch" }),
    { hook: context("tools"), tools: ["Bash"] },
    { hook: context("other tools"), tools: ["Edit"] },
    { hook: context("when"), when: ({ tool_name }) => tool_name === "Bash" },
    { hook: context("never"), when: () => false },
  ]);
  expect(verdict.context).toBe("tools\n\nwhen");
});

test("a rule's throw follows its own policy", async () => {
  const broken = (unexpectedError) => rule(() => fail(), { unexpectedError });
  const guard = rule(() => {}, { unexpectedError: "block" });
  expect(await verdictOf([broken("continue"), guard])).toEqual({
    status: "completed",
    decision: "none",
  });
  expect(await verdictOf([broken("error"), guard])).toMatchObject({
    decision: "none",
    systemMessage: expect.stringMatching(/boom/),
  });
  expect((await verdictOf([broken("error"), rule(() => deny("No."))])).reason).toBe("No.");
  expect((await verdictOf([broken("error")])).status).toBe("failed");
  expect((await verdictOf([context("a"), { hook: broken("block"), name: "lint" }])).reason).toMatch(
    /lint.*boom/,
  );
});

test("the whole takes the strictest policy, every matcher and the sum of the timeouts", async () => {
  const composed = composeHooks({}, [
    context("a", { matcher: "Bash", timeout: 2000, unexpectedError: "continue" }),
    context("b", { matcher: "apply_patch", timeout: 3000, unexpectedError: "block" }),
  ]);
  expect({ ...composed }).toMatchObject({
    matcher: "Bash|apply_patch",
    timeout: 5000,
    unexpectedError: "block",
  });
  expect((await call(composed, "nonsense")).verdict.status).toBe("blocked");
});

test("a deny beats an earlier approval", async () => {
  const says = (behavior) =>
    hooks.permissionRequestHook({}, () => hooks.permissionRequestOutput({ behavior }));
  expect(
    (await verdictOf([says("allow"), says("deny")], recordedInput("PermissionRequest"))).decision,
  ).toBe("deny");
});

test.each([
  [[], /list of hooks/],
  [[context("a"), hooks.stopHook({}, () => {})], /rule 2 is not a PreToolUse hook/],
  [[context("a", { matcher: "^mcp__" })], /is a regex/],
])("a list that cannot work is refused: %#", (rules, message) => {
  expect(() => composeHooks({}, rules)).toThrow(message);
});
