import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, OLDEST } from "@codex-kit/tools/codex";
import { CLI } from "@codex-kit/tools/paths";
import { guardSource, hookSource, testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";

const HOOKS = ".codex/hooks.json";
const neighbour = {
  hooks: [{ type: "command", command: "cat >/dev/null; echo ran >> neighbour" }],
};
const file = (hooks, more = {}) => JSON.stringify({ hooks, ...more });
const configOf = (project) => join(project.sandbox.codexHome, "config.toml");

async function doctor(project, cwd?) {
  const before = readFileSync(configOf(project), "utf8");
  const { status, stdout } = await project.cli(["doctor", "--json", "--codex", project.codex], {
    cwd,
  });
  expect(readFileSync(configOf(project), "utf8")).toBe(before);
  const codes = new Set(JSON.parse(stdout).findings.map(({ code }) => code));
  // Whether Node came from a version manager depends on the machine.
  codes.delete("node-from-version-manager");
  return [status, ...codes];
}

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("build, doctor, trust, deny, then rebuild with no new review", async () => {
    const config = '{ matcher: "Bash" }';
    const project = await testProject(
      { "src/guard.ts": guardSource(config, "First.") },
      { version },
    );
    const trust = (...flags) => project.cli(["trust", "--codex", project.codex, ...flags]);
    await project.build("--stable-names");
    project.write({
      [HOOKS]: file({
        PreToolUse: [...JSON.parse(project.read(HOOKS)).hooks.PreToolUse, neighbour],
      }),
    });
    expect(await doctor(project)).toEqual([1, "hook-untrusted"]);

    expect(await trust()).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("guard.mjs"),
      stderr: expect.stringContaining("--yes"),
    });
    expect((await trust("--yes")).stdout).toMatch(
      /Left out: 1 hook of other tools.*Trusted 1 hook/s,
    );
    expect(await doctor(project)).toEqual([1, "hook-untrusted"]);
    await trust("--yes", "--all");
    expect(await doctor(project)).toEqual([0]);
    expect((await project.cli(["doctor", "--codex", project.codex])).stdout).toContain(
      "2 of 2 hooks will run",
    );
    expect(project.has("neighbour")).toBe(false);
    await project.exec(["touch denied"]);
    expect(project.has("denied")).toBe(false);

    project.write({ "src/guard.ts": guardSource(config, "Second.") });
    expect(await doctor(project)).toEqual([1, "stale-bundle"]);
    expect((await project.build("--stable-names")).stdout).not.toContain("need review");
    await project.exec(["touch denied"]);
    expect(JSON.stringify(project.sandbox.model.requests.at(-1))).toContain("hook: Second");
    expect([project.has("denied"), project.read("neighbour")]).toEqual([false, "ran\nran\n"]);

    await project.build();
    expect(await doctor(project)).toEqual([1, "hook-modified"]);
    await project.cli(["remove", "--all"]);
    expect(await doctor(project)).toEqual([0]);
  });

  test("in an untrusted project, trust says that it trusted nothing", async () => {
    const files = { "src/guard.ts": guardSource("{}") };
    const project = await testProject(files, { version, trustProject: false });
    await project.build();

    const { status, stdout } = await project.cli(["trust", "--yes", "--codex", project.codex]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/project-untrusted.*Nothing was trusted/s);
  });

  test("a neighbour in the same group stays trusted when ours is removed", async () => {
    const project = await testProject({ "src/guard.ts": guardSource("{}") }, { version });
    await project.build();
    const [ours] = JSON.parse(project.read(HOOKS)).hooks.PreToolUse;
    project.write({
      [HOOKS]: file({ PreToolUse: [{ hooks: [...ours.hooks, ...neighbour.hooks] }] }),
    });
    await project.trust();
    await project.cli(["remove", "--all"]);
    await project.exec(["touch denied"]);
    expect([project.has("denied"), project.has("neighbour"), await doctor(project)]).toEqual([
      true,
      true,
      [0],
    ]);
  });

  test.each([
    ["y", [0]],
    ["n", [1, "hook-untrusted"]],
  ])("on a terminal, trust asks: %s", async (reply, expected) => {
    const project = await testProject({ "src/guard.ts": guardSource() }, { version });
    await project.build();
    const env = { LINE: `node ${CLI} trust --codex ${project.codex}` };
    const typing = `(until grep -q y/N screen; do sleep 0.1; done; echo ${reply}; sleep 1) | script -qefc "$LINE" screen`;
    expect((await project.run("sh", ["-c", typing], { env })).stdout).toContain(
      "Trust 1 hook? [y/N]",
    );
    expect(await doctor(project)).toEqual(expected);
  });

  const stop = { Stop: [neighbour] };
  test.each([
    ["an untrusted project", file(stop), { trustProject: false }, "", [1, "project-untrusted"]],
    ["hooks turned off", file(stop), {}, "features.hooks=false", [1, "hooks-off"]],
    ["a broken config", file(stop), {}, "[oops", [1, "config-invalid"]],
    ["an unknown root key", file(stop, { $schema: "x" }), {}, "", [1, "file-dropped"]],
    ["a byte order mark", `\uFEFF${file(stop)}`, {}, "", [1, "file-dropped"]],
    [
      "an unknown handler type",
      file({ Stop: [{ hooks: [{ type: "novel" }] }] }),
      {},
      "",
      [1, "file-dropped"],
    ],
    ["an unknown event", file({ stop: [neighbour] }), {}, "", [1, "unknown-event"]],
    [
      "a bad regex",
      file({ PreToolUse: [{ ...neighbour, matcher: "(?=x)" }] }),
      {},
      "",
      [1, "codex-warning", "invalid-matcher"],
    ],
    [
      "a newer event",
      file({ Interrupt: [neighbour] }),
      {},
      "",
      [1, version === OLDEST ? "hook-not-loaded" : "hook-untrusted"],
    ],
    [
      "an inline hook",
      file({}),
      {},
      'hooks.Stop=[{hooks=[{type="command",command="true"}]}]',
      [1, "hook-untrusted"],
    ],
    [
      "a timeout over the cap, once",
      file({ SessionEnd: [{ hooks: [{ type: "command", command: "true", timeout: 5 }] }] }),
      {},
      "",
      [1, "timeout-over-cap", "hook-untrusted"],
    ],
    ["no hooks", file({}), {}, "", [0, "no-hooks"]],
  ])("doctor finds %s", async (_, text, options, config, expected) => {
    const project = await testProject({ [HOOKS]: text }, { version, ...options });
    appendFileSync(configOf(project), `${config}\n`);
    expect(await doctor(project)).toEqual(expected);
  });

  test("doctor finds a hook that is switched off", async () => {
    const project = await testProject({ [HOOKS]: file(stop) }, { version });
    appendFileSync(
      configOf(project),
      `[hooks.state."${project.path(HOOKS)}:stop:0:0"]\nenabled = false\n`,
    );
    expect(await doctor(project)).toEqual([1, "hook-disabled"]);
  });

  test("Codex loads every option that we write, and a file that had a byte order mark", async () => {
    const config =
      '{ matcher: "Bash", timeout: 2500, statusMessage: "Looking", additionalContextLimit: 100, unexpectedError: "block" }';
    const project = await testProject(
      { "src/a.ts": hookSource("PostToolUse", config), [HOOKS]: `\uFEFF${file(stop)}` },
      { version },
    );
    await project.build();
    const listing = await (await project.sandbox.appServer()).listHooks(project.path());
    expect(listing).toMatchObject({
      warnings: [],
      hooks: [{ matcher: "Bash", timeoutSec: 3, statusMessage: "Looking" }, { eventName: "stop" }],
    });
  });
});
