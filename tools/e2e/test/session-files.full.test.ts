// What Codex does to its session files after it has written them.
import { utimesSync } from "node:fs";
import { findSessions, readSessionFile } from "@codex-kit/protocol/node";
import { shell } from "@codex-kit/testing";
import { CODEX_VERSIONS, codexBinary, NEWEST, OLDEST } from "@codex-kit/tools/codex";
import { testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test, vi } from "vitest";

async function projectWithSession(version) {
  const project = await testProject({}, { version });
  await project.exec(["echo hi", "exit 3"]);
  const find = () => findSessions({ home: project.sandbox.codexHome, project: project.path() });
  const [{ path }] = await find();
  const session = await readSessionFile(path);
  expect(session.calls.map(({ exitCode }) => exitCode)).toEqual([0, 3]);
  return { project, find, path, session };
}

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("a compressed session is found, and reads as it did before", async () => {
    const { project, find, path, session } = await projectWithSession(version);
    // Codex compresses old files when it starts.
    utimesSync(path, new Date("2020-01-01"), new Date("2020-01-01"));
    await project.sandbox.run(["features", "enable", "local_thread_store_compression"]);
    await project.sandbox.appServer();
    await vi.waitFor(
      async () => expect(await find()).toMatchObject([{ path: `${path}.zst` }]),
      20_000,
    );
    expect(await readSessionFile(`${path}.zst`)).toEqual(session);
  });

  test("an archived session is found", async () => {
    const { project, find, session } = await projectWithSession(version);
    const server = await project.sandbox.appServer();
    await server.request("thread/archive", { threadId: session.id });
    expect(await find()).toMatchObject([{ id: session.id, archived: true }]);
  });
});

test("a session that Codex migrated to its newest format keeps its prompts, calls and tokens", async () => {
  const { project, path, session } = await projectWithSession(OLDEST);
  await project.run(codexBinary(NEWEST), ["migrate-rollouts", "--apply"]);
  expect(project.read(path)).toContain('"history_mode":"paginated"');
  const { prompts, calls, usage } = session;
  expect(await readSessionFile(path)).toMatchObject({ prompts, calls, usage, problems: [] });
});

test.each(["as it is", "after migration"])(
  "a session of code mode keeps its calls when a newer Codex resumes it %s",
  async (how) => {
    const project = await testProject({}, { version: OLDEST });
    const { sandbox } = project;
    async function runScript(version, command, ...args) {
      const input = `if (true) await tools.exec_command({ cmd: "${command}", login: false });`;
      sandbox.model.play([{ items: [{ type: "custom_tool_call", name: "exec", input }] }]);
      const options = ["-c", "features.code_mode=true", "-s", "danger-full-access"];
      await project.run(codexBinary(version), ["exec", ...options, ...args, "go"]);
    }

    await runScript(OLDEST, "echo before");
    const [{ id, path }] = await findSessions({ home: sandbox.codexHome });
    if (how === "after migration") {
      await project.run(codexBinary(NEWEST), ["migrate-rollouts", "--apply"]);
    }
    await runScript(NEWEST, "echo after", "resume", id);

    const { calls, usage } = await readSessionFile(path);
    expect(calls.map(({ input }) => input.command)).toEqual(["echo before", "echo after"]);
    expect(usage.input_tokens).toBe(400);
  },
);

test("a reverted thread has two files, and is listed as one session", async () => {
  const { project, find, session } = await projectWithSession(NEWEST);
  async function resumeWith(command) {
    project.sandbox.model.play([shell(command, { login: false })]);
    await project.sandbox.run(["exec", "-s", "danger-full-access", "resume", session.id, command]);
  }
  const thread = async () =>
    JSON.parse((await project.cli(["sessions", session.id, "--json"])).stdout);

  await resumeWith("echo reverted");
  const server = await project.sandbox.appServer();
  const beforeTurnId = (await thread()).turns[1].id;
  await server.request("thread/resume", { threadId: session.id });
  await server.request("thread/revert", { threadId: session.id, beforeTurnId });
  await server.close();
  await resumeWith("echo after");

  expect(await find()).toHaveLength(2);
  const { calls, usage, kind } = await thread();
  expect(calls.map(({ input }) => input.command)).toEqual([
    "echo hi",
    "exit 3",
    "echo reverted",
    "echo after",
  ]);
  // The scripted model gave seven responses, of 100 input tokens each.
  expect([kind, usage.input_tokens]).toEqual(["main", 700]);
});
