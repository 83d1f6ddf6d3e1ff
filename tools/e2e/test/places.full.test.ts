import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { bashInput } from "@codex-kit/testing";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { CACHE } from "@codex-kit/tools/paths";
import { guardSource, testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";
import { runPluginScenario } from "./run-plugin-scenario.js";

const AWKWARD = 'it\'s a "$HOME" `touch pwned` “é”!';
const guard = guardSource('{ matcher: "Bash", unexpectedError: "block" }');

async function expectGuarded(project, cwd = ".") {
  await project.trust(cwd);
  await project.exec(["touch denied", "touch harmless"], cwd);
  expect(["denied", "harmless", "pwned"].filter((name) => project.has(join(cwd, name)))).toEqual([
    "harmless",
  ]);
  expect((await project.cli(["doctor", "--codex", project.codex], { cwd })).stdout).toContain(
    "1 of 1 hook will run. 0 errors",
  );
}

const trustFolder = (project, folder) =>
  appendFileSync(
    join(project.sandbox.codexHome, "config.toml"),
    `projects.${JSON.stringify(project.path(folder))}.trust_level="trusted"\n`,
  );

describe.each(CODEX_VERSIONS)("under Codex %s, a command works", (version) => {
  test.each([
    ["at the root, from a sub-folder", {}, ".codex/hooks.json", "web"],
    ["in a sub-folder's own .codex", {}, "web/.codex/hooks.json", "web"],
    ["with no git", { git: false }, ".codex/hooks.json", "."],
    ["in the user's Codex home", {}, "../home/.codex/hooks.json", "web"],
    [
      "in a repository under a .codex folder",
      { projectName: ".codex/worktrees/app" },
      ".codex/hooks.json",
      ".",
    ],
    ["with awkward names", { projectName: AWKWARD }, `${AWKWARD}/.codex/hooks.json`, AWKWARD],
    [
      "with awkward names and no git",
      { projectName: AWKWARD, git: false },
      ".codex/hooks.json",
      ".",
    ],
  ])("%s", async (_, options, output, cwd) => {
    const project = await testProject(
      { [`src/${AWKWARD}.ts`]: guard, "web/keep": "" },
      { version, ...options },
    );
    await project.build("-o", output);
    await expectGuarded(project, cwd);
  });

  test("with no git, below an empty .git and .codex that the sandbox left behind", async () => {
    const project = await testProject(
      { "src/guard.ts": guard },
      { version, git: false, projectName: "above/app" },
    );
    for (const name of [".git", ".codex"]) mkdirSync(project.path(`../${name}`));
    await project.build();
    await expectGuarded(project);
  });

  test("in a Codex home that is itself kept in git", async () => {
    const project = await testProject({ "src/guard.ts": guard }, { version });
    project.git("init", "--quiet", "../home");
    await project.build("-o", "../home/.codex/hooks.json");
    await expectGuarded(project);
  });

  test("from a linked worktree if it is pinned or has --worktrees, and doctor says when not", async () => {
    const project = await testProject({ "src/guard.ts": guard }, { version });
    project.git("commit", "--allow-empty", "-m", "start");
    project.git("worktree", "add", "../linked");
    project.write({ "../linked/.codex/keep": "" });
    await project.build();
    await expectGuarded(project, "../linked");

    project.write({ "src/guard.ts": guardSource() });
    await project.build();
    expect(
      (await project.cli(["doctor", "--codex", project.codex], { cwd: "../linked" })).stdout,
    ).toContain("error missing-script");
    await project.build("--worktrees");
    await expectGuarded(project, "../linked");
    await expectGuarded(project);
  });

  test("in a submodule, where --worktrees falls back", async () => {
    const project = await testProject({ "src/guard.ts": guard }, { version });
    project.git("init", "--quiet", "../library");
    project.git("-C", "../library", "commit", "--allow-empty", "-m", "start");
    project.git("submodule", "add", project.path("../library"), "inner");
    trustFolder(project, "inner");
    expect((await project.build("-o", "inner/.codex/hooks.json", "--worktrees")).stderr).toContain(
      "worktrees-not-possible",
    );
    await expectGuarded(project, "inner");
  });

  test("in an installed plugin", async ({ skip }) => {
    const { stdout, stderr } = await runPluginScenario(skip, version);
    expect(stdout, stderr).toMatch(
      /Trusted 1 hook.*1 of 1 hook will run\. 0 errors.*ran: harmless\n/s,
    );
  });
});

const pwsh = [
  join(CACHE, "pwsh/bin/pwsh"),
  ...process.env.PATH.split(":").map((folder) => join(folder, "pwsh")),
].find(existsSync);

test.for([
  ["the plain form", "guard", guardSource(), true, []],
  ["a guard with awkward names", AWKWARD, guard, true, []],
  ["an absolute path", AWKWARD, guard, false, []],
  ["the worktree form", "guard", guard, true, ["--worktrees"]],
  ["a quoted executable", "guard", guardSource(), true, ["--executable", `"${process.execPath}"`]],
])("in PowerShell, %s works", async ([, name, source, git, flags], { skip }) => {
  skip(!pwsh, "pwsh is not installed");
  const project = await testProject({ [`src/${name}.ts`]: source }, { projectName: name, git });
  await project.build(...flags);
  const [{ command, commandWindows = command }] = JSON.parse(project.read(".codex/hooks.json"))
    .hooks.PreToolUse[0].hooks;
  const env = {
    // Codex uses this command only on Windows, where the runtime does not rely on exit codes.
    NODE_OPTIONS: `--import "data:text/javascript,Object.defineProperty(process,'platform',{value:'win32'})"`,
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
    DOTNET_ROOT: process.env.DOTNET_ROOT ?? join(pwsh, "../../lib/dotnet"),
  };
  const result = await project.run(pwsh, ["-NoProfile", "-Command", commandWindows], {
    env,
    input: JSON.stringify(bashInput("denied")),
  });
  expect(result).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('"permissionDecisionReason":"No."'),
  });
});
