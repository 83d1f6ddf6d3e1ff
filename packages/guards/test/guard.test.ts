import { composeHooks } from "@codex-kit/hooks";
import { dispatch, guardDescriptionOf } from "@codex-kit/hooks/internal";
import { defineProgram, runs } from "@codex-kit/hooks/shell";
import { bashInput } from "@codex-kit/testing";
import { describe, expect, test } from "vitest";
import { guard, recommended } from "../src/index.js";
import { rulesWith, TOKEN, USUAL_FILES, useProject } from "./support.js";

const { judge } = useProject(USUAL_FILES);
const UNREADABLE = 'eval "$(fnm env)"';
const broken = {
  id: "broken",
  check() {
    throw new Error("A bug.");
  },
};

test("gives every reason at once, each under its rule's id", async () => {
  const decision = await judge(guard(recommended()), "cat .env && git reset --hard");
  expect(decision).toMatchObject({ kind: "deny", rule: "git.reset-hard" });
  expect(decision.reason).toMatch(/^\[git\.reset-hard\] .+\n\[secrets\.read\] .+\nDenied: /);
  expect(rulesWith("denied", decision)).toEqual(["git.reset-hard", "secrets.read"]);
});

test("has no findings for ordinary work", async () => {
  expect(await judge(guard(recommended()), "git status")).toEqual({ kind: "none" });
});

describe("what it cannot check", () => {
  const doubtful = [
    [UNREADABLE, "unreadable"],
    ['rm -r "$OUT"', "files.wide-delete"],
    ["./load.sh .env", "secrets.read"],
  ];

  test.each(doubtful)("is let through and recorded once: %s", async (line, rule) => {
    const decision = await judge(guard(recommended({ except: ["files.unsaved"] })), line);
    expect(decision).toMatchObject({ kind: "none", findings: [{ outcome: "unchecked", rule }] });
  });

  test.each(doubtful)("is denied when strict: %s", async (line, rule) => {
    const decision = await judge(guard(recommended(), { strict: true }), line);
    expect(decision).toMatchObject({ kind: "deny", rule });
  });

  test("does not include ordinary work, even when strict", async () => {
    const line = "rg TODO && npm test > test.log; rm -r dist";
    expect((await judge(guard(recommended(), { strict: true }), line)).kind).toBe("none");
  });

  test("does not hide a mistake beside it", async () => {
    const decision = await judge(guard(recommended()), `${UNREADABLE}; git clean -f`);
    expect(rulesWith("denied", decision)).toEqual(["git.clean"]);
  });

  test("is quoted without its secrets", async () => {
    const decision = await judge(guard([], { strict: true }), `$PUBLISH ${TOKEN}`);
    expect(decision.reason).toContain("$PUBLISH [masked]");
  });
});

describe("observe", () => {
  test("denies nothing, and records what it would have denied", async () => {
    const observer = guard(recommended(), { mode: "observe", strict: true });
    const decision = await judge(observer, `${UNREADABLE}; git clean -f`);
    expect(decision.kind).toBe("none");
    expect(rulesWith("would-deny", decision)).toEqual(["git.clean", "unreadable"]);
  });

  test("does not deny even when it breaks", async () => {
    expect((await judge(guard([broken], { mode: "observe" }), "ls")).kind).toBe("failed");
  });
});

describe("a user's own rule", () => {
  test("is an id and a function, which may be async", async () => {
    const check = async (call) => (runs(call, "sudo") === "yes" ? "Ask first." : undefined);
    const hook = guard([{ id: "no-sudo", check }]);
    expect((await judge(hook, "sudo ls")).reason).toMatch(/^\[no-sudo\] Ask first\.\n/);
    expect((await judge(hook, "ls")).kind).toBe("none");
  });

  test("denies if it throws", async () => {
    expect(await judge(guard([broken]), "ls")).toMatchObject({ kind: "deny", fault: {} });
  });

  test("is ended at the deadline if it loops, even after an async rule", async () => {
    const waits = { id: "waits", check: async () => undefined };
    const loops = {
      id: "loops",
      check() {
        for (;;);
      },
    };
    const decision = await dispatch(guard([waits, loops]), bashInput("ls"), { deadline: 50 });
    expect(decision).toMatchObject({ kind: "deny", fault: {} });
  });

  test.each([true, false, "", null, {}])("is a fault if it returns %j", async (result) => {
    const decision = await judge(guard([{ id: "odd", check: () => result }]), "ls");
    expect(decision.reason).toContain('The rule "odd" must return a reason');
  });
});

test("reads a user's own program with its record", async () => {
  const effects = (call) => call.operands.map((file) => ({ kind: "read", file }));
  const programs = [defineProgram({ names: ["upload"], effects })];
  const decision = await judge(guard(recommended(), { programs }), "upload .env");
  expect(decision.rule).toBe("secrets.read");
});

test.each([
  [() => guard([recommended()]), "Spread a list"],
  [() => guard(recommended()[0]), "a list of rules"],
  [() => guard([{ id: "a" }]), "Item 1"],
  [() => guard([], { mode: "observ" }), '"enforce" or "observe"'],
  [() => guard([], { stict: true }), 'no option "stict"'],
])("refuses to be built wrongly: %#", (build, message) => {
  expect(build).toThrow(message);
});

test.each([
  [{}, {}, true],
  [{ mode: "observe" }, { mode: "observe" }, true],
  [{ mode: "observe" }, {}, true],
  [{}, { mode: "observe" }, false],
])("a guard with %j, composed with a masking one with %j, masks: %s", (first, second, masks) => {
  const composed = composeHooks({}, [guard([], first), guard(recommended(), second)]);
  const [output] = guardDescriptionOf(composed).entries;
  expect(output.settings).toMatchObject({ masks, matcher: composed.matcher });
});
