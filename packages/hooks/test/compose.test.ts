import { beforeEach, describe, expect, test, vi } from "vitest";
import * as hooks from "../src/index.js";
import { bash, call, fail, recordedInput } from "./call.js";

const { composeHooks, preToolUseHook, preToolUseOutput } = hooks;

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

test.each([
  ["a URL", { command: new URL("file:///secret") }],
  ["a method", { command: "cat secret", describe() {} }],
  ["toJSON", { command: "ls", toJSON: () => ({ command: "cat secret" }) }],
])("guards check a rewrite with %s as Codex would get it", async (_name, updatedInput) => {
  const rewriter = rule(() => preToolUseOutput({ updatedInput }));
  const guard = rule((command) => (command.includes("secret") ? deny("No secrets.") : undefined));
  expect((await verdictOf([rewriter, guard])).reason).toBe("No secrets.");
  expect((await verdictOf([guard, rewriter])).reason).toBe("No secrets.");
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
  [[context("a", { matcher: "(?i)^mcp__" })], /is a regex/],
])("a list that cannot work is refused: %#", (rules, message) => {
  expect(() => composeHooks({}, rules)).toThrow(message);
});

const never = () => new Promise(() => {});
const after = (milliseconds, value?) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds, value));
const none = { status: "completed", decision: "none" };

describe("with fake timers", () => {
  beforeEach(() => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "hrtime"] });
    return () => vi.useRealTimers();
  });

  async function timedVerdict(config, rules) {
    let verdict: unknown;
    call(composeHooks(config, rules), bash("ls")).then((answer) => {
      verdict = answer.verdict;
    });
    while (!verdict) await vi.advanceTimersByTimeAsync(50);
    return verdict;
  }

  test.each([
    ["its own timeout", {}, { timeout: 2000 }, { timeout: 4000 }],
    ["no timeout", {}, {}, { timeout: 4000 }],
    ["no timeout, beside a guard with none", {}, {}, {}],
    ["a timeout above the composition's", { timeout: 12_000 }, { timeout: 12_000 }, {}],
  ])("a late advisory rule with %s leaves a guard its time", async (_, config, late, guard) => {
    for (const unexpectedError of ["continue", "error"]) {
      const hanging = rule(never, { ...late, unexpectedError });
      const slowGuard = (answer?) =>
        rule(() => after(800, answer), { ...guard, unexpectedError: "block" });
      expect(await timedVerdict(config, [hanging, slowGuard(deny("No."))])).toMatchObject({
        reason: "No.",
      });
      expect(await timedVerdict(config, [hanging, slowGuard()])).toMatchObject(none);
      expect(await timedVerdict(config, [slowGuard(), hanging])).toMatchObject(none);
    }
  });

  test("a late rule under error does not cost the others' answers", async () => {
    const rules = [
      rule(never, { timeout: 1000, unexpectedError: "error" }),
      rule(() => deny("No."), { timeout: 1000 }),
    ];
    expect((await timedVerdict({}, rules)).reason).toBe("No.");
  });

  test("a guard is late at its own deadline, however much time the others leave", async () => {
    const guard = rule(() => after(900), { timeout: 1000, unexpectedError: "block" });
    const verdict = await timedVerdict({}, [context("a", { timeout: 60_000 }), guard]);
    expect(verdict.reason).toMatch(/rule 2 failed.*timed out after 700 ms/);
  });

  test("guards with no timeout can each use the time of all", async () => {
    const quick = Array.from({ length: 9 }, () => rule(() => {}));
    const rules = [rule(() => after(20_000)), ...quick];
    expect(await timedVerdict({ unexpectedError: "block" }, rules)).toEqual(none);
  });

  test("a late rule takes no more time when a rewrite has the rules run again", async () => {
    const guard = rule(
      (command) => after(500, command.includes("secret") ? deny("No.") : undefined),
      {
        timeout: 2000,
        unexpectedError: "block",
      },
    );
    const hanging = rule(never, { timeout: 8000, unexpectedError: "continue" });
    const rewriter = Object.assign(append(" secret"), { timeout: 1000 });
    expect((await timedVerdict({}, [hanging, guard, rewriter])).reason).toBe("No.");
  });
});

test("an advisory rule that spins is ended, and the next rule decides", async () => {
  const spinning = rule(
    () => {
      for (;;);
    },
    { timeout: 1000, unexpectedError: "continue" },
  );
  const guard = rule(() => deny("No."), { unexpectedError: "block" });
  expect((await verdictOf([spinning, guard])).reason).toBe("No.");
});

test('a rule with no policy inherits "block" from the config, also in a nested composition', async () => {
  const broken = rule(() => fail());
  const underBlock = async (rules) =>
    (await call(composeHooks({ unexpectedError: "block" }, rules))).verdict;
  expect((await underBlock([broken])).reason).toMatch(/rule 1 failed.*boom/);
  expect((await underBlock([composeHooks({}, [broken])])).status).toBe("blocked");
  expect((await underBlock([{ hook: context("a"), when: () => fail() }])).status).toBe("blocked");
  expect(await underBlock([rule(() => fail(), { unexpectedError: "continue" })])).toEqual(none);
  const guard = rule(() => {}, { unexpectedError: "block" });
  const underError = await call(composeHooks({ unexpectedError: "error" }, [broken, guard]));
  expect(underError.verdict).toMatchObject(none);
});

test("a stray error follows the policy of the rule that caused it", async () => {
  const throwsLater = (error, config) =>
    rule(() => {
      setTimeout(() => {
        throw error;
      });
      return after(20);
    }, config);
  const guard = rule(() => {}, { unexpectedError: "block" });
  const advisory = { unexpectedError: "continue" };
  expect(await verdictOf([throwsLater(new Error("stray"), advisory), guard])).toEqual(none);
  const blocking = throwsLater(new hooks.BlockError("No."), advisory);
  expect((await verdictOf([blocking, guard])).reason).toBe("No.");
});

test("a rule applies by a plain regex, which the composition's matcher takes in", async () => {
  const rules = [
    rule(() => deny("No."), { matcher: "^mcp__db__.*" }),
    context("a", { matcher: "Bash" }),
  ];
  expect(composeHooks({}, rules).matcher).toBe("^mcp__db__.*|^(Bash)$");
  expect((await verdictOf(rules)).status).toBe("completed");
  const query = recordedInput("PreToolUse", { tool_name: "mcp__db__query", tool_input: {} });
  expect((await verdictOf(rules, query)).reason).toBe("No.");
});

test("a rule whose matcher is Agent applies to spawn_agent", async () => {
  const input = recordedInput("PreToolUse", { tool_name: "spawn_agent", tool_input: {} });
  expect((await verdictOf([rule(() => deny("No."), { matcher: "Agent" })], input)).reason).toBe(
    "No.",
  );
});

describe("a rule's rawOutput", () => {
  const raw = (stdout, config?) => rule(() => hooks.rawOutput(stdout, "note"), config);
  const rawDeny = deny("No.").stdout;
  const novelDeny = { ...rawDeny, novel: true };

  test.each([[rawDeny], [JSON.stringify(rawDeny)], [novelDeny], [{ novel: true }], ["text"]])(
    "is sent exactly when no other rule has an answer: %j",
    async (stdout) => {
      const { stdout: sent, stderr, exitCode } = await call(raw(stdout));
      const composed = await call(composeHooks({}, [rule(() => {}), raw(stdout)]));
      expect(composed).toMatchObject({ stdout: sent, stderr, exitCode });
    },
  );

  test("is combined with the others' answers as Codex would read it", async () => {
    const rewrite = preToolUseOutput({
      permissionDecision: "allow",
      updatedInput: { command: "rm" },
    });
    const guard = rule((command) => (command === "rm" ? deny("No rm.") : undefined));
    expect(await verdictOf([context("a"), raw(JSON.stringify(rawDeny))])).toMatchObject({
      reason: "No.",
      context: "a",
    });
    expect((await verdictOf([guard, raw(rewrite.stdout)])).reason).toBe("No rm.");
  });

  test("that Codex would reject voids no other answer", async () => {
    expect((await verdictOf([raw({ novel: true }), rule(() => deny("No."))])).reason).toBe("No.");
    expect((await verdictOf([raw(novelDeny), context("a")])).reason).toBe("No.");
    const guard = rule(() => {}, { unexpectedError: "block" });
    expect(await verdictOf([raw({ novel: true }), guard])).toMatchObject(none);
  });
});

test("the decision names the rule that denied, and a failure beside it keeps the deny plain", async () => {
  const guard = { hook: rule(() => deny("No."), { unexpectedError: "block" }), name: "frozen" };
  const { decision, exitCode } = await call(
    composeHooks({}, [rule(() => fail(), { unexpectedError: "error" }), guard]),
  );
  expect(decision).toMatchObject({
    kind: "deny",
    rule: "frozen",
    findings: [
      { outcome: "failed", rule: "rule 1" },
      { outcome: "denied", rule: "frozen" },
    ],
  });
  expect(exitCode).toBe(2);
});
