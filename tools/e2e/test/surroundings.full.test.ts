// Faults around a hook, and not in its handler, under real Codex.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { call, say, shell } from "@codex-kit/testing";
import { runTurn } from "@codex-kit/testing/driver";
import { CODEX_VERSIONS, NEWEST, OLDEST } from "@codex-kit/tools/codex";
import { provoke, searchTools } from "@codex-kit/tools/provoke";
import { guardSource, hookSource, testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";

/** In each handler, `is(word)` says whether the command is `touch WORD`. */
const PRELUDE = `import fs from "node:fs";
  import * as hooks from "@codex-kit/hooks";
  const deny = (more) =>
    hooks.preToolUseOutput({ permissionDecision: "deny", permissionDecisionReason: "No.", ...more });
  const rule = (config, handler) =>
    hooks.preToolUseHook(config, ({ tool_input }) => handler((word) => tool_input.command === "touch " + word));
  const hang = () => new Promise(() => setInterval(() => {}, 100));`;

/** Has the model run `touch WORD` for each word, and gives the hook's run for each. */
async function tryEach(project, words) {
  await project.build();
  await project.trust();
  project.sandbox.model.play(words.map((word) => shell(`touch ${word}`, { login: false })));
  const { hooks } = await runTurn(await project.sandbox.appServer(), project.path());
  const runs = Object.fromEntries(words.map((word, index) => [word, hooks[index]]));
  return { runs, ran: words.filter((word) => project.has(word)) };
}

const NOISE = {
  "the shell": {
    files: { "../noise.sh": "echo hello", "../home/.zshenv": "echo hello" },
    env: { BASH_ENV: "../noise.sh" },
  },
  "a preload": {
    files: { "../noise.cjs": 'if (/\\.codex/.test(process.argv[1])) console.log("hello");' },
    env: { NODE_OPTIONS: "--require ../noise.cjs" },
  },
};

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test.each(Object.entries(NOISE))("every deny holds when %s prints", async (_, noise) => {
    const source = `${PRELUDE}
      export default hooks.composeHooks({ unexpectedError: "block" }, [
        rule({}, (is) => {
          if (is("returned")) return deny();
          if (is("corrected")) return deny({ permissionDecision: "ask", suppressOutput: true });
          if (is("raw")) return hooks.rawOutput(deny().stdout);
          if (is("thrown")) throw new Error("boom");
          if (is("exited")) process.exit(0);
          if (is("with-context")) return deny({ additionalContext: "More." });
        }),
      ]);`;
    const files = { ...noise.files, "src/guard.ts": source };
    const project = await testProject(files, { version, env: noise.env });
    const words = ["returned", "corrected", "raw", "thrown", "exited", "with-context", "harmless"];
    const { runs, ran } = await tryEach(project, words);
    expect(ran).toEqual(["harmless"]);
    expect(runs["with-context"].reason).toBe("No.\n\nMore.");
    expect(runs.returned.reason).toBe("No.");
    expect(runs.thrown.reason).toBe("Denied, since the hook rule 1 failed (handler): Error: boom");
  });

  test.each(Object.entries(NOISE))(
    "a hook with no policy denies when %s prints",
    async (_, noise) => {
      const source = `${PRELUDE}
      export default rule({}, (is) => {
        if (is("returned")) return deny({ additionalContext: "More." });
        if (is("thrown")) throw new Error("boom");
      });`;
      const files = { ...noise.files, "src/guard.ts": source };
      const project = await testProject(files, { version, env: noise.env });
      const { runs, ran } = await tryEach(project, ["returned", "thrown", "harmless"]);
      expect(ran).toEqual(["harmless"]);
      expect(runs.returned.reason).toBe("No.\n\nMore.");
      expect(runs.thrown.reason).toMatch(/"continue"\.\nError: boom\n +at .*guard\.ts/);
    },
  );

  test.each([
    ["PermissionRequest", 'hooks.permissionRequestOutput({ behavior: "deny", message: "No." })'],
    ["PostToolUse", 'hooks.postToolUseOutput({ decision: "block", reason: "No." })'],
    ["UserPromptSubmit", 'hooks.userPromptSubmitOutput({ decision: "block", reason: "No." })'],
  ])("a %s block holds when the shell prints", async (event, answer) => {
    const { files, env } = NOISE["the shell"];
    const source = hookSource(event, '{ unexpectedError: "block" }', `() => ${answer}`);
    const project = await testProject({ ...files, "src/guard.ts": source }, { version, env });
    await project.build();
    await project.trust();
    const { hooks } = await provoke(event, project.sandbox, await project.sandbox.appServer());
    expect(hooks[0]).toMatchObject({ status: "blocked", reason: "No." });
  });

  test("work that is stuck in the thread pool loses no deny", async () => {
    const source = `${PRELUDE}
      export default rule({ unexpectedError: "block", timeout: 4000 }, async (is) => {
        if (is("awaited")) await fs.promises.readFile("../pipe");
        if (is("beside")) fs.readFile("../pipe", () => {});
        if (is("beside")) return deny({ additionalContext: "More." });
      });`;
    const project = await testProject({ "src/guard.ts": source }, { version });
    execFileSync("mkfifo", [project.path("../pipe")]);
    const { runs, ran } = await tryEach(project, ["awaited", "beside", "harmless"]);
    expect(ran).toEqual(["harmless"]);
    expect(runs.awaited.reason).toMatch(
      /^Denied, since the hook guard\.ts failed.*timed out after 3000 ms$/m,
    );
    expect(runs.beside.reason).toMatch(/^No\.$/m);
  });

  test("a composition's rules behave as they would alone", async () => {
    const source = `${PRELUDE}
      export default hooks.composeHooks({}, [
        rule({ unexpectedError: "continue", timeout: 1000 }, (is) => {
          if (is("after-late") || is("late-only")) return hang();
          if (is("after-stuck")) return new Promise(() => {});
        }),
        rule({ unexpectedError: "block", timeout: 8000 }, (is) => {
          if (is("after-late") || is("after-stuck")) return deny();
          if (is("raw")) return hooks.rawOutput(JSON.stringify(deny().stdout));
          if (is("timer")) return new Promise(() => setTimeout(() => { throw new hooks.BlockError("No."); }));
        }),
      ]);`;
    const project = await testProject({ "src/guard.ts": source }, { version });
    const denied = ["after-late", "after-stuck", "raw", "timer"];
    const { runs, ran } = await tryEach(project, [...denied, "late-only"]);
    expect(ran).toEqual(["late-only"]);
    expect(denied.map((word) => runs[word].reason)).toEqual(denied.map(() => "No."));
  });

  test("a rule whose matcher is Agent stops a subagent", async () => {
    const source = `${PRELUDE}
      export default hooks.composeHooks({}, [rule({ matcher: "Agent" }, () => deny())]);`;
    const project = await testProject({ "src/guard.ts": source }, { version });
    await project.build();
    await project.trust();
    const spawn = call("spawn_agent", { message: "Add 2 and 2." }, "multi_agent_v1");
    project.sandbox.model.play([searchTools("spawn agent"), spawn, say("Done.")]);
    const { hooks } = await runTurn(await project.sandbox.appServer(), project.path());
    expect(hooks).toMatchObject([{ status: "blocked", reason: "No." }]);
  });

  test("once the session's folder is deleted, only newer Codex keeps the deny", async () => {
    const source = guardSource('{ unexpectedError: "block" }');
    const project = await testProject({ "src/guard.ts": source, "sub/keep": "" }, { version });
    await project.build();
    await project.trust();
    const server = await project.sandbox.appServer();
    project.sandbox.model.play(({ input }) => {
      if (input.some(({ type }) => type === "function_call")) return say("Done.");
      rmSync(project.path("sub"), { recursive: true });
      return shell("touch denied", { login: false, workdir: project.path() });
    });
    await runTurn(server, project.path("sub"));
    if (version === OLDEST) expect(project.has("denied")).toBe(true);
    if (version === NEWEST) expect(project.has("denied")).toBe(false);
  });
});
