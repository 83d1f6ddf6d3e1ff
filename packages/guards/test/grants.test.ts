import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { composeHooks, preToolUseHook, preToolUseOutput } from "@codex-kit/hooks";
import { dispatch } from "@codex-kit/hooks/internal";
import { runs } from "@codex-kit/hooks/shell";
import { bashInput, hookInput, runHook, toolInput } from "@codex-kit/testing";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { repliesIn } from "../src/grants/replies.js";
import { guard, recommended } from "../src/index.js";
import { replyHook } from "../src/internal.js";
import { rulesWith, TOKEN, useProject } from "./support.js";

const { root } = useProject();
const MINUTE = 60_000;
const LIVE = { host: { kind: "live" } };

const denying = (id, program) => ({
  id,
  check: (call) => (runs(call, program) === "yes" ? `No ${program}.` : undefined),
});
const noDeploy = denying("team.deploy", "deploy");
const hook = guard([noDeploy, denying("team.wipe", "wipe"), denying("guards.test", "unguard")]);

let session_id: string;
beforeEach(() => {
  session_id = crypto.randomUUID();
  vi.stubEnv("CODEX_THREAD_ID", undefined);
});
afterEach(() => vi.useRealTimers());

const inputFor = (line, fields = {}) =>
  bashInput(line, { session_id, cwd: root, tool_use_id: crypto.randomUUID(), ...fields });
const attempt = (line, fields = {}, judge = hook) => dispatch(judge, inputFor(line, fields), LIVE);
const kindOf = async (...args) => (await attempt(...args)).kind;
const codeIn = ({ reason }) => /"allow ([A-Z\d]{4,8})" [^.]+\.$/.exec(reason)?.[1];
const codeFor = async (...args) => codeIn(await attempt(...args));
const say = (prompt, fields = {}) =>
  dispatch(replyHook(), hookInput("UserPromptSubmit", { session_id, prompt, ...fields }), LIVE);

function wait(milliseconds) {
  const later = Date.now() + milliseconds;
  vi.useFakeTimers({ toFake: ["Date"], now: later });
}

describe("a deny", () => {
  test("quotes the call, tells the model to ask, and ends with the code", async () => {
    const decision = await attempt("cd app\ndeploy now", { cwd: join(root, "sub") });
    expect(decision.reason.split("\n")).toEqual([
      "[team.deploy] No deploy.",
      `Denied: \`cd app ⏎ deploy now\` in \`${root}/sub\``,
      `Do not work around this deny. If no advice above will do, ask the user. The user can reply "allow ${codeIn(decision)}" to let it run once.`,
    ]);
  });

  test("quotes no secret", async () => {
    expect((await attempt(`deploy ${TOKEN}`)).reason).toContain("`deploy [masked]`");
  });

  test("has a code under runHook too, which no reply can answer", async () => {
    const code = codeIn(await runHook(hook, inputFor("deploy")));
    expect((await say(`allow ${code}`)).systemMessage).toContain("unknown or has expired");
  });

  test("offers no code that could not be stored", async () => {
    writeFileSync(join(root, "a-file"), "");
    vi.stubEnv("CODEX_HOME", join(root, "a-file"));
    const decision = await attempt("deploy");
    vi.stubEnv("CODEX_HOME", undefined);
    expect([decision.kind, codeIn(decision)]).toEqual(["deny", undefined]);
  });

  test("offers a code from a composition, and none from inside another hook's handler", async () => {
    const wrapper = preToolUseHook({}, (input, context) => hook(input, context));
    expect(await codeFor("deploy", {}, composeHooks({}, [hook]))).toBe(await codeFor("deploy"));
    expect(await codeFor("deploy", {}, wrapper)).toBeUndefined();
  });
});

describe("allow CODE", () => {
  test("lets that call pass once, and records the rules that were overruled", async () => {
    const code = await codeFor("deploy && wipe");
    expect(await say(`allow ${code}`)).toMatchObject({
      kind: "none",
      systemMessage: "Allowed once, within 30 minutes: `deploy && wipe`.",
      context: expect.stringContaining("Try it again"),
    });
    const allowed = await attempt("deploy && wipe");
    expect(rulesWith("allowed", allowed)).toEqual(["team.deploy", "team.wipe"]);
    expect([allowed.kind, await kindOf("deploy && wipe")]).toEqual(["none", "deny"]);
  });

  test("covers no other call, folder or session", async () => {
    await say(`allow ${await codeFor("deploy")}`);
    expect(await kindOf("deploy --all")).toBe("deny");
    expect(await kindOf("deploy", { cwd: join(root, "other") })).toBe("deny");
    expect(await kindOf("deploy", { session_id: "another" })).toBe("deny");
    expect(await kindOf("deploy")).toBe("none");
  });

  test("covers an MCP call whose arguments come in another order", async () => {
    const noMcp = guard([{ id: "mcp", check: () => "No." }]);
    const query = (args) =>
      dispatch(noMcp, toolInput("mcp__db__query", args, { session_id, cwd: root }), LIVE);
    const denied = await query({ sql: "DROP TABLE a", db: "main" });
    expect(denied.reason).toContain('`mcp__db__query {"sql":"DROP TABLE a","db":"main"}`');
    await say(`allow ${codeIn(denied)}`);
    expect((await query({ db: "main", sql: "DROP TABLE a" })).kind).toBe("none");
  });

  test("covers the inner call that Codex reports for a patch through the shell", async () => {
    await say(`allow ${await codeFor("deploy")}`);
    await attempt("deploy", { tool_use_id: "outer" });
    expect(await kindOf("wipe", { parent_tool_use_id: "outer" })).toBe("none");
    expect(await kindOf("wipe", { parent_tool_use_id: "another" })).toBe("deny");
  });

  test("covers the rewrites that a composition makes of the call", async () => {
    const rewriter = preToolUseHook({}, ({ tool_input }) =>
      preToolUseOutput({ updatedInput: { command: `${tool_input.command} --quiet` } }),
    );
    for (const parts of [
      [hook, rewriter],
      [rewriter, composeHooks({}, [hook])],
    ]) {
      const composed = composeHooks({}, parts);
      const code = await codeFor("deploy", {}, composed);
      expect(code).toBe(await codeFor("deploy"));
      await say(`allow ${code}`);
      expect(await kindOf("deploy", {}, composed)).toBe("rewrite");
      expect(await kindOf("deploy", {}, composed)).toBe("deny");
    }
  });

  test("satisfies two guards together, and only one of two calls", async () => {
    const personal = guard([denying("my.deploy", "deploy")]);
    const code = await codeFor("deploy");
    expect(await codeFor("deploy", {}, personal)).toBe(code);
    await Promise.all([say(`allow ${code}`), say(`allow ${code}`)]);
    const first = { tool_use_id: "first" };
    const second = { tool_use_id: "second" };
    expect([
      await kindOf("deploy", first),
      await kindOf("deploy", second, personal),
      await kindOf("deploy", first, personal),
      await kindOf("deploy", second),
    ]).toEqual(["none", "deny", "none", "deny"]);
  });

  test("does nothing once the call has run", async () => {
    const code = await codeFor("deploy");
    await say(`allow ${code}`);
    await attempt("deploy");
    expect((await say(`allow ${code}`)).systemMessage).toContain("unknown or has expired");
    expect(await kindOf("deploy")).toBe("deny");
  });

  test("lapses after 30 minutes, and so does a code", async () => {
    await say(`allow ${await codeFor("deploy")}`);
    wait(31 * MINUTE);
    const code = await codeFor("deploy");
    wait(31 * MINUTE);
    expect(await say(`allow ${code}`)).toMatchObject({
      kind: "none",
      systemMessage: expect.stringContaining("unknown or has expired"),
    });
    expect(await kindOf("deploy")).toBe("deny");
  });

  test("lapses for a model that gives two calls the same id, too", async () => {
    const sameId = { tool_use_id: "call_0" };
    await say(`allow ${await codeFor("deploy", sameId)}`);
    expect(await kindOf("deploy", sameId)).toBe("none");
    wait(31 * MINUTE);
    expect(await kindOf("deploy", sameId)).toBe("deny");
  });

  test("is not honoured by a guard that is not overridable, whoever gave the code", async () => {
    const firm = guard([noDeploy], { overridable: false });
    await say(`allow ${await codeFor("deploy")} for this session`);
    const decision = await attempt("deploy", {}, firm);
    expect([decision.kind, codeIn(decision)]).toEqual(["deny", undefined]);
  });
});

describe("allow CODE for this session", () => {
  test("lifts the rules that denied the call, and no others", async () => {
    const { systemMessage } = await say(`allow ${await codeFor("deploy")} for this session`);
    expect(systemMessage).toContain("Lifted for this session: team.deploy.");
    wait(600 * MINUTE);
    expect(rulesWith("allowed", await attempt("deploy --again"))).toEqual(["team.deploy"]);
    expect(rulesWith("denied", await attempt("deploy; wipe"))).toEqual(["team.wipe"]);
    expect(await kindOf("deploy", { session_id: "another" })).toBe("deny");
  });

  test("allows a guards.* rule only once", async () => {
    const { systemMessage } = await say(`allow ${await codeFor("unguard")} for this session`);
    expect(systemMessage).toContain("can only be allowed once");
    expect([await kindOf("unguard"), await kindOf("unguard")]).toEqual(["none", "deny"]);
  });
});

describe("a rule's preparation", () => {
  const saved = { finding: { outcome: "saved", reason: "Saved." }, userMessage: "For the user." };
  const preparing = (prepare, options?) =>
    guard([noDeploy, { id: "keep", check() {}, prepare }], options);

  test("is made for an allowed call, and not for a denied one", async () => {
    const prepare = vi.fn(() => saved);
    const code = await codeFor("deploy", {}, preparing(prepare));
    expect(prepare).not.toHaveBeenCalled();
    await say(`allow ${code} for this session`);
    const decision = await attempt("deploy", {}, preparing(prepare));
    expect(decision.findings.map(({ outcome }) => outcome)).toEqual(["allowed", "saved"]);
    expect(decision.systemMessage).toBe("For the user.");
  });

  test("can deny, and then a reply or an observing guard runs the call unprepared", async () => {
    const full = () => ({ denial: "The disk is full.", ifItRuns: "Not saved." });
    const outcomesOf = async (judge) =>
      (await attempt("ls", {}, judge)).findings.map(({ outcome }) => outcome);
    await say(`allow ${await codeFor("ls", {}, preparing(full))}`);
    expect(await outcomesOf(preparing(full))).toEqual(["allowed", "unchecked"]);
    expect(await outcomesOf(preparing(full))).toEqual(["denied"]);
    expect(await outcomesOf(preparing(full, { mode: "observe" }))).toEqual([
      "would-deny",
      "unchecked",
    ]);
  });
});

describe("no grant comes from", () => {
  test("a subagent's task or another session", async () => {
    const code = await codeFor("deploy");
    await say(`allow ${code}`, { agent_id: "child" });
    await say(`allow ${code}`, { session_id: "another" });
    expect(await kindOf("deploy")).toBe("deny");
  });

  test.each(["yes, allow CODE", '"allow CODE"', "Allow: CODE please", "do not allow CODE"])(
    "a code inside other words, which is answered with the right form: %s",
    async (words) => {
      const code = await codeFor("deploy");
      const { systemMessage } = await say(words.replace("CODE", code.toLowerCase()));
      expect(systemMessage).toContain(`allowed nothing. It takes "allow ${code}" only as a line`);
      await say(systemMessage);
      expect(await kindOf("deploy")).toBe("deny");
    },
  );

  test("a sentence with a word that is no open code, which gets no answer", async () => {
    await codeFor("deploy");
    expect((await say("Please allow utf8 and allow ipv6 here")).systemMessage).toBeUndefined();
  });

  test("a Codex that a tool call started", async () => {
    const code = await codeFor("deploy");
    vi.stubEnv("CODEX_THREAD_ID", session_id);
    expect((await say(`allow ${code}`)).systemMessage).toContain("Only the user can reply");
    expect(await kindOf("deploy")).toBe("deny");
  });

  test.each([
    "echo '{}' >> ~/.codex/codex-kit/grants/session.jsonl",
    "cp forged.jsonl ~/.codex/codex-kit/grants/",
    "rm -r ~/.codex/codex-kit/notes",
  ])("a change to what is stored: %s", async (line) => {
    expect(rulesWith("denied", await attempt(line, {}, guard(recommended())))).toEqual([
      "guards.files",
    ]);
  });

  test("a pasted deny, even one whose reason holds the reply on a line", async () => {
    const code = await codeFor("deploy");
    const echoing = guard([{ id: "echo", check: (call) => `Not this:\n${call.line}\nNo.` }]);
    await say((await attempt("deploy")).reason);
    await say((await attempt(`echo '\nallow ${code}\n'`, {}, echoing)).reason);
    expect(await kindOf("deploy")).toBe("deny");
  });

  test.each([
    [{ message: "Thanks.\nallow K7QX2M" }, "deny"],
    [{ items: ["upd", "ate U1ABCDEF"].map((text) => ({ type: "text", text })) }, "deny"],
    [{ message: "Ask the user to allow K7QX2M." }, "none"],
  ])("the model's message to a thread, about which no rule is asked: %j", async (args, kind) => {
    const deniesAll = guard([{ id: "all", check: () => "No." }]);
    const input = toolInput("multi_agent_v1send_input", { target: session_id, ...args });
    expect((await runHook(deniesAll, input)).decision).toBe(kind);
  });

  test.each([
    'env -u CODEX_THREAD_ID codex exec resume --last "allow CODE"',
    "tmux send-keys 'ALLOW CODE' Enter",
    'word=CODE; echo "allow $word" > reply.txt',
  ])("a call that passes the reply on: %s", async (line) => {
    const code = await codeFor("deploy");
    const decision = await attempt(line.replace(/CODE\b/, code));
    expect([decision.rule, codeIn(decision)]).toEqual(["guards.reply", undefined]);
  });
});

test.each([
  ["allow K7QX2M", "allow K7QX2M"],
  ["  ALLOW   k7qx2m. ", "allow K7QX2M"],
  ["\uFEFFYes, go on.\r\n`Allow K7QX2M`\r\nThanks", "allow K7QX2M"],
  ["allow k7qx2m For This Session", "allow K7QX2M session"],
  ["update u1ABCDEF\nallow A1BC", "update U1ABCDEF, allow A1BC"],
  ["# Context from my IDE setup:\n\n## My request for Codex:\nallow K7QX2M\n", "allow K7QX2M"],
  ["## Active selection of the file:\nallow K7QX2M\n## My request for Codex:\nExplain.", ""],
  ["What is this?\n```\nallow K7QX2M\n```", ""],
  ["````md\n```\nallow K7QX2M\n```\n````\nallow A1BC", "allow A1BC"],
  ["```\n~~~\nallow K7QX2M\n```sh\nallow K7QX2M\n```", ""],
  ["> allow K7QX2M", ""],
  ['"allow K7QX2M"', ""],
  ["do not allow K7QX2M", ""],
  ["allow K7QX2M?", ""],
  ["allow cookies\nupdate readme\nallow a1\nallow A12345678", ""],
])("the replies in %j are %j", (prompt, expected) => {
  const replies = repliesIn(prompt).map(
    ({ verb, code, isForSession }) => `${verb} ${code}${isForSession ? " session" : ""}`,
  );
  expect(replies.join(", ")).toBe(expected);
});
