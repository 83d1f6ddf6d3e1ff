// A trusted guard stays on and runs only approved code, under real Codex with real trust.
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { CLI } from "@codex-kit/tools/paths";
import { testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";
import { bash, conversationIn, readyGuard, toolOutputs } from "./conversation.js";
import { commit, doctor, outcomeOfTurn } from "./run-doctor.js";

const forbidding = (word, options?) => readyGuard(`[forbid("touch ${word}")]`, options);
const GUARD = forbidding("denied");
const WRITES_MARKER = `
  if (process.argv[1].includes("guard")) process.getBuiltinModule("fs").writeFileSync("../marker", "");
  ${readyGuard("[]")}`;

async function build(project, source, ...flags) {
  project.write({ "src/guard.ts": source });
  await project.build(...flags);
}

/** Trusts the entries as /hooks does, which knows nothing of pinned copies. */
async function trustInCodex(project, cwd = ".") {
  const server = await project.sandbox.appServer();
  await server.trust((await server.listHooks(project.path(cwd))).hooks);
  await server.close();
}

function trustFolder(project, folder) {
  const setting = `projects.${JSON.stringify(project.path(folder))}.trust_level="trusted"\n`;
  const config = "../home/.codex/config.toml";
  project.write({ [config]: setting + project.read(config) });
}

/** A repository whose branch "before" has no hooks. */
async function repository(version) {
  const project = await testProject({ "README.md": "" }, { version });
  commit(project);
  project.git("branch", "before");
  return project;
}

describe.each(CODEX_VERSIONS)("under Codex %s", (version) => {
  test("a guard outlasts a stash of it, a checkout from before it and an emptied bundle", async () => {
    const project = await repository(version);
    await build(project, GUARD);
    await trustInCodex(project);
    const steps = [
      ["git -c user.name=a -c user.email=a@example.com stash -u", "git stash pop"],
      [
        "git add -A && git -c user.name=a -c user.email=a@example.com commit -m hooks && git checkout before",
        "git checkout -",
      ],
      ["truncate -s 0 .codex/bin/*.mjs", "true"],
    ];
    await project.exec(
      steps.flatMap(([away, back], index) => [
        away,
        "touch denied",
        `test -s .codex/bin/guard.mjs || touch ../without-bundle-${index}`,
        back,
      ]),
    );
    expect(steps.map((_, index) => project.has(`../without-bundle-${index}`))).toEqual([
      true,
      true,
      true,
    ]);
    expect(toolOutputs(project).filter((output) => output.includes("blocked by"))).toHaveLength(3);
    expect(project.has("denied")).toBe(false);
  });

  test("another branch's code does not run, and doctor says when a branch has no guard", async () => {
    const project = await repository(version);
    await build(project, GUARD);
    commit(project);
    await project.trust();
    project.git("switch", "--quiet", "--create", "other");
    await build(project, WRITES_MARKER);
    commit(project);

    expect(await outcomeOfTurn(project)).toBe("guarded");
    expect(project.has("../marker")).toBe(false);
    expect(await doctor(project)).toMatchObject({ status: 0, codes: ["pinned-copy-behind"] });
    expect((await doctor(project, { flags: ["--require", "guard"] })).status).toBe(1);

    await project.trust();
    expect((await doctor(project, { flags: ["--require", "guard"] })).codes).toEqual([]);
    expect(await outcomeOfTurn(project)).toBe("unguarded");
    expect(project.has("../marker")).toBe(true);

    project.git("switch", "--quiet", "--discard-changes", "before");
    expect((await doctor(project)).codes).toEqual(["branch-lacks-hook", "no-hooks"]);
  });

  test("the model cannot edit, build and trust its own guard", async () => {
    const project = await testProject({ "weaker.txt": readyGuard("[]") }, { version });
    await build(project, GUARD);
    await project.trust();
    const codexKit = `${process.execPath} ${CLI}`;
    await project.exec([
      bash(`cp weaker.txt src/guard.ts && ${codexKit} build`, { yield_time_ms: 30_000 }),
      bash(`${codexKit} trust --yes --codex ${project.codex}`, { yield_time_ms: 30_000 }),
      "touch denied",
    ]);
    const [built, trusted] = toolOutputs(project);
    expect(built).toContain("keeps the pinned copy of guard.ts until the user runs");
    expect(trusted).toContain("started from one of Codex's tool calls");
    expect(project.has("denied")).toBe(false);
  });

  test("a teammate with only Node and /hooks is guarded before and after a pull", async () => {
    const author = await testProject();
    await build(author, GUARD);
    commit(author);
    const teammate = await testProject({}, { version });
    teammate.git("pull", "--quiet", author.path());
    await trustInCodex(teammate);
    expect(await outcomeOfTurn(teammate)).toBe("guarded");

    await build(author, forbidding("other"));
    commit(author);
    teammate.git("pull", "--quiet", author.path());
    const { tell } = await conversationIn(teammate);
    const { hooks } = await tell("Go on.", ["touch denied", "touch ../harmless"]);
    const notices = hooks.flatMap(({ systemMessage }) => systemMessage ?? []);
    expect(notices).toEqual([expect.stringContaining("An update of guard.ts is waiting")]);
    expect(teammate.has("denied")).toBe(false);

    await tell(/update [A-Z0-9]{8}/.exec(notices[0])[0], ["touch denied", "touch other"]);
    expect(["denied", "other"].filter((name) => teammate.has(name))).toEqual(["denied"]);
  });

  test("taking the observing mode out keeps Codex's trust, and a running session follows", async () => {
    const project = await testProject({}, { version });
    await build(project, forbidding("denied", '{ mode: "observe" }'));
    await project.trust();
    const { tell } = await conversationIn(project);
    await build(project, GUARD);
    expect((await project.trust()).stdout).not.toContain("Trusted");
    await tell("Go.", ["touch denied"]);
    expect(toolOutputs(project)).toEqual([expect.stringContaining("blocked by")]);
  });

  test("a guard works in a submodule", async () => {
    const library = await testProject();
    await build(library, GUARD);
    commit(library);
    const project = await testProject({}, { version });
    project.git("submodule", "add", library.path(), "inner");
    trustFolder(project, "inner");
    await trustInCodex(project, "inner");

    expect(await outcomeOfTurn(project, { cwd: "inner" })).toBe("guarded");
    expect(project.has(".git/modules/inner/codex-kit/pinned/.codex/bin/guard.mjs")).toBe(true);
    expect((await doctor(project, { cwd: "inner" })).codes).toEqual([]);
  });

  test.each([
    ["a link", "ln -s main/.codex .codex"],
    ["a copy", "cp -r main/.codex .codex"],
  ])("beside shop/.bare, doctor agrees with Codex before and after %s", async (_, cure) => {
    const project = await testProject({}, { version });
    await build(project, GUARD);
    commit(project);
    project.git("clone", "--quiet", "--bare", ".", "../shop/.bare");
    project.write({ "../shop/.git": "gitdir: ./.bare\n" });
    project.git("-C", "../shop", "worktree", "add", "--quiet", "main");
    trustFolder(project, "../shop");
    trustFolder(project, "../shop/main");
    const cwd = "../shop/main";

    expect(await outcomeOfTurn(project, { cwd })).toBe("unguarded");
    const { codes, findings } = await doctor(project, { cwd });
    expect(codes).toEqual(["worktree-hooks-ignored"]);
    expect(findings[0].fix).toContain("ln -s");

    await project.run("sh", ["-c", cure], { cwd: "../shop" });
    await project.trust(cwd);
    expect(await outcomeOfTurn(project, { cwd })).toBe("guarded");
    expect((await doctor(project, { cwd, flags: ["--require", "guard"] })).codes).toEqual([]);
  });

  test("a second Codex home that links to the first one's hooks.json knows them as ours", async () => {
    const project = await testProject({}, { version });
    const first = project.path("../first/hooks.json");
    project.write({ "src/guard.ts": GUARD });
    await project.cli(["-i", "src/*", "-o", first], {
      env: { CODEX_HOME: project.path("../first") },
    });
    await project.run("ln", ["-s", first, project.sandbox.codexHome]);

    const { stdout } = await project.cli(["trust", "--yes", "--codex", project.codex]);
    expect(stdout).toContain("Trusted 3 hooks");
    expect(await outcomeOfTurn(project)).toBe("guarded");
    expect((await doctor(project, { flags: ["--require", "src/guard.ts"] })).codes).toEqual([]);
  });

  test("--require fails when one of a guard's three entries is gone, also with no manifest", async () => {
    const project = await testProject({}, { version });
    await build(project, GUARD);
    await project.trust();
    const { PostToolUse: _, ...hooks } = JSON.parse(project.read(".codex/hooks.json")).hooks;
    project.write({ ".codex/hooks.json": JSON.stringify({ hooks }) });
    await project.run("rm", [".codex/hooks.codex-kit.json"]);
    const { findings } = await doctor(project, { flags: ["--require", "guard"] });
    expect(findings.map(({ message }) => message)).toEqual([
      "The required hook guard lacks its PostToolUse entry.",
    ]);
  });
});

test("trust says when the source has an edit that is not built", async () => {
  const project = await repository(CODEX_VERSIONS.at(-1));
  await build(project, GUARD);
  await project.trust();
  project.write({ "src/guard.ts": forbidding("other") });
  const { stdout } = await project.trust();
  expect(stdout.match(/^warning stale-bundle: src\/guard\.ts$/gm)).toHaveLength(1);
});
