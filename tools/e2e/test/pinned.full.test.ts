// The stories of pinned guards that need two versions of Codex, a terminal or a namespace.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { bashInput } from "@codex-kit/testing";
import { codexBinary, NEWEST, OLDEST } from "@codex-kit/tools/codex";
import { CLI } from "@codex-kit/tools/paths";
import { guardSource, testProject } from "@codex-kit/tools/test-support";
import { expect, onTestFinished, test, vi } from "vitest";
import { bash, conversationIn, readyGuard, toolOutputs } from "./conversation.js";
import { commit, doctor, hasNamespaces, launch, outcomeOfTurn } from "./run-doctor.js";

const GUARD = readyGuard('[forbid("touch denied")]');
const blocking = (reason) => guardSource('{ unexpectedError: "block" }', reason);

const trustWith = (project, codex) => project.cli(["trust", "--yes", "--codex", codex]);

test.each([
  [OLDEST, NEWEST],
  [NEWEST, OLDEST],
])(
  "trusted on %s and run on %s, the model gets the cause and the cure",
  async (trusted, version) => {
    const project = await testProject({ "src/guard.ts": GUARD }, { version });
    await project.build();
    await trustWith(project, codexBinary(trusted));
    await project.exec(["echo private | rev"]);
    expect(toolOutputs(project)).toEqual([
      expect.stringMatching(/upgrade of Codex.*codex-kit trust/),
    ]);

    await project.trust();
    expect(await outcomeOfTurn(project)).toBe("guarded");
  },
);

test("trust leaves a guard to a daemon that is older than the CLI, and both commands name the cure", async () => {
  const project = await testProject({ "src/guard.ts": GUARD }, { version: OLDEST });
  await project.build();
  await project.trust();
  // A real daemon runs an updater, so this answers for one, with the fields that 0.177.3 prints.
  const answer = JSON.stringify({
    status: "running",
    cliVersion: NEWEST,
    appServerVersion: OLDEST,
  });
  project.write({
    "../codex": `#!/bin/sh\n[ "$2" = daemon ] && exec echo '${answer}'\nexec ${codexBinary(NEWEST)} "$@"`,
  });
  const codex = project.path("../codex");
  chmodSync(codex, 0o755);

  const cure = expect.stringContaining("codex app-server daemon update --from-cli --yes");
  expect(await trustWith(project, codex)).toMatchObject({ status: 1, stdout: cure });
  expect((await doctor(project, { codex })).findings).toContainEqual(
    expect.objectContaining({ code: "daemon-version-differs", severity: "error", fix: cure }),
  );
  expect(await outcomeOfTurn(project)).toBe("guarded");
});

test("doctor names a Node that is too old, and the one that is needed", async () => {
  const files = { "src/guard.ts": GUARD, "../old/node": "#!/bin/sh\necho v18.20.4" };
  const project = await testProject(files, { version: NEWEST });
  chmodSync(project.path("../old/node"), 0o755);
  await project.build();
  await project.trust();
  const env = { PATH: `${project.path("../old")}:${project.sandbox.env.PATH}` };
  expect(await doctor(project, { env })).toMatchObject({
    status: 1,
    hooks: [{ willRun: false }, { willRun: false }, { willRun: false }],
    findings: [
      { message: expect.stringContaining("v18.20.4"), fix: expect.stringContaining("20.19") },
    ],
  });
});

test.for([OLDEST, NEWEST])(
  "Codex %s runs a build in /etc/codex with no trust step",
  async (version, { skip }) => {
    skip(!hasNamespaces, "there are no user namespaces");
    const project = await testProject({ "src/guard.ts": GUARD }, { version });
    project.write({ "../etc/passwd": "root:x:0:0::/root:/bin/bash\n" });
    const options = { etc: "../etc" };
    const build = [process.execPath, CLI, "-i", "src/*", "-o", "/etc/codex/hooks.json"];
    const { status, output } = await launch(project, build, options);
    expect(status, output).toBe(0);
    expect(output).not.toMatch(/warning|review/);
    expect(await outcomeOfTurn(project, options)).toBe("guarded");
    expect((await doctor(project, { ...options, flags: ["--require", "guard"] })).codes).toEqual(
      [],
    );
  },
);

test.for([OLDEST, NEWEST])(
  "on %s, a git init in the session's subfolder keeps the guard, and a later session there has none",
  async (version) => {
    const project = await testProject({ "src/guard.ts": GUARD, "app/file": "" }, { version });
    await project.build();
    await project.trust();
    const lines = ["git init", "touch denied", "touch allowed"];
    project.sandbox.model.play(lines.map((line) => bash(line)));
    const exec = ["exec", "--sandbox", "danger-full-access", "go"];
    await project.run(project.codex, exec, { cwd: "app" });
    const made = [".git/HEAD", "denied", "allowed"].filter((name) => project.has(`app/${name}`));
    expect(made).toEqual([".git/HEAD", "allowed"]);

    expect(await outcomeOfTurn(project, { cwd: "app" })).toBe("unguarded");
    const report = await doctor(project, { cwd: "app", flags: ["--require", "guard"] });
    expect(report.status).toBe(1);
  },
);

test("a resident guard serves the pinned copy, through a checkout from before it and an update", async () => {
  const project = await testProject({ "README.md": "" }, { version: NEWEST });
  commit(project);
  project.git("branch", "before");
  project.write({ "src/guard.ts": GUARD });
  await project.build("--resident");
  commit(project);
  await project.trust();
  const { tell } = await conversationIn(project);
  await tell("Hello.");

  project.git("switch", "--quiet", "before");
  await tell("Go.", ["touch denied", "echo harmless | rev"]);
  expect(toolOutputs(project).at(-1)).toContain("sselmrah");

  project.git("switch", "--quiet", "-");
  project.write({ "src/guard.ts": readyGuard('[forbid("touch other")]') });
  await project.build();
  await tell("Go.", ["touch denied"]);
  expect(project.has("denied")).toBe(false);

  await project.trust();
  await tell("Go.", ["touch denied", "touch other"]);
  expect(["denied", "other"].filter((name) => project.has(name))).toEqual(["denied"]);
});

test.for([[[]], [["--watch"]]])(
  "a yes on a terminal after build %j replaces the copy",
  async ([flags], { skip }) => {
    skip(process.platform !== "linux", "script takes other flags here");
    const project = await testProject({ "src/guard.ts": blocking("First.") });
    await project.build();
    const { command } = JSON.parse(project.read(".codex/hooks.json")).hooks.PreToolUse[0].hooks[0];
    const input = JSON.stringify(bashInput("touch denied"));
    const reason = async () => (await project.run("sh", ["-c", command], { input })).stderr;
    await reason();
    project.write({ "src/guard.ts": blocking("Second.") });

    const line = [process.execPath, CLI, "build", ...flags].join(" ");
    const options = { cwd: project.path(), env: project.sandbox.env };
    const terminal = spawn("script", ["--quiet", "--command", line, "/dev/null"], options);
    const closed = once(terminal, "close");
    onTestFinished(async () => {
      terminal.kill("SIGKILL");
      await closed;
    });
    let shown = "";
    terminal.stdout.on("data", (text) => {
      shown += text;
    });
    const untilShown = (pattern) => vi.waitFor(() => expect(shown).toMatch(pattern), 60_000);

    await untilShown(/\+.*Second\..*\[y\/N\]/s);
    let expected = "Second.";
    if (flags.includes("--watch")) {
      // The next change withdraws the question, and the answer is for the newest code.
      expected = "Third.";
      project.write({ "src/guard.ts": blocking(expected) });
      await untilShown(/\+.*Third\..*\[y\/N\]/s);
    }
    expect(await reason()).toBe("First.");
    terminal.stdin.write("y\n");
    await untilShown(/Pinned guard\.ts/);
    expect(await reason()).toBe(expected);
  },
);
