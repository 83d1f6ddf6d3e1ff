import { HOOK_EVENT_NAMES, HOOK_EVENTS, meetsMinimumVersion } from "@codex-kit/protocol";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { ROOT } from "@codex-kit/tools/paths";
import { runProgram } from "@codex-kit/tools/project";
import { PROVOKE_CONFIG, provoke, until } from "@codex-kit/tools/provoke";
import { hookSource, testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("obeys the demo's guard, and the parser reads the run", async () => {
    const demo = await runProgram(
      process.execPath,
      ["--import", "tsx", "tools/src/demo.ts", version],
      { cwd: ROOT },
    );
    expect(demo.output).toMatch(/ran +git status --short\n +denied +sh -c/);
    expect(demo.output.match(/(?<=^ +\[)[\w.-]+/gm)).toEqual(["git.reset-hard", "secrets.read"]);
    expect(demo.output).toMatch(
      /status +completed\n +commands +2\n +answer +I tidied up.*\n +tokens +550/,
    );
    expect(demo.output).toMatch(/saved +rm notes\.md.*Restored 1 file.*A week of notes/s);
    expect(demo.status).toBe(0);
  });

  test("sends each of its events to a compiled hook, in the shape of our schema", async () => {
    const handler = '(input, { logger }) => logger.info("reached")';
    const sources = HOOK_EVENT_NAMES.map((event) => [
      `src/${event}.ts`,
      hookSource(event, "{ timeout: 3000 }", handler),
    ]);
    const options = { version, config: PROVOKE_CONFIG, env: { CODEX_HOOKS_LOG_FILE: "log.jsonl" } };
    const project = await testProject({ ...Object.fromEntries(sources), "log.jsonl": "" }, options);
    await project.build();
    await project.trust();
    const expected = HOOK_EVENT_NAMES.filter((event) =>
      meetsMinimumVersion(version, HOOK_EVENTS[event].since),
    );
    const log = () =>
      project
        .read("log.jsonl")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    const reached = () =>
      new Set(
        log()
          .filter(({ message }) => message === "reached")
          .map(({ hookType }) => hookType),
      );

    const server = await project.sandbox.appServer();
    for (const event of expected.filter((name) => name !== "SessionEnd")) {
      if (reached().has(event)) continue;
      const turn = await provoke(event, project.sandbox, server);
      expect(turn.hooks.filter(({ status }) => status !== "completed")).toEqual([]);
      await until(() => reached().has(event));
    }
    await project.exec([]);
    expect([...reached()]).toEqual(expect.arrayContaining(expected));
    expect(log().filter(({ level }) => level === "warn")).toEqual([]);
  });
});
