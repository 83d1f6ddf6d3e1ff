import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { placesIn, readCopy, readHookCode, replaceCopy } from "@codex-kit/hooks/internal";
import { sampleHookInput } from "@codex-kit/protocol/internal";
import { bashInput } from "@codex-kit/testing";
import { describe, expect, test } from "vitest";
import which from "which";
import {
  bundlesOf,
  callHook,
  codesIn,
  commandOf,
  commitAll,
  guardSource,
  hookSource,
  hooksOf,
  testProject,
} from "./support.js";

const COPY = ".git/codex-kit/pinned/.codex/bin/guard.mjs";
const IN_TOOL_CALL = { CODEX_THREAD_ID: "thread" };
const NO_CODEX = ["--codex", "no-such-codex"];

/** A guard with one rule for each word, which denies a command that holds the word. */
const guardOf = (words: string[], options = "{}") => `
  import { guard } from "@codex-kit/guards";
  const denying = (word) => ({
    id: "no." + word,
    check: (call) => call.commands.some(({ args }) => args[0]?.text === word) ? "No " + word : undefined,
  });
  export default guard(${JSON.stringify(words)}.map(denying), ${options});`;
const blocking = (reason: string) => guardSource('{ unexpectedError: "block" }', reason);

async function built(source: string, ...flags: string[]) {
  const project = await testProject({ "src/guard.ts": source });
  await project.build(...flags);
  return project;
}

/** A project whose first call has made the copy. */
async function pinned(source: string, ...flags: string[]) {
  const project = await built(source, ...flags);
  await callHook(project, commandOf(project), "ls");
  return project;
}

async function rebuild(project, source: string) {
  project.write({ "src/guard.ts": source });
  return project.cli(["build"]);
}

const reasonOf = async (project, line = "touch denied", options = {}) =>
  (await callHook(project, commandOf(project), line, options)).stderr;

async function send(project, event, fields = {}) {
  const input = JSON.stringify(sampleHookInput(event, fields));
  return project.run("sh", ["-c", hooksOf(project)[event][0].hooks[0].command], { input });
}

async function prompt(project, text = "hello", session_id = "one"): Promise<string | undefined> {
  const { stdout } = await send(project, "UserPromptSubmit", { prompt: text, session_id });
  return JSON.parse(stdout).systemMessage;
}

const filesOfCopy = (project): string[] =>
  readdirSync(project.path(COPY), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

describe("a guard's entries", () => {
  test("have the text that users have trusted", async () => {
    const project = await built(guardOf(["a"]));
    // A change to this file switches off every installed guard.
    await expect(project.read(".codex/hooks.json")).toMatchFileSnapshot("trusted-entries.txt");
  });

  test.each([[[]], [["--resident"]]])("do not depend on rules or mode, with %j", async (flags) => {
    const project = await built(guardOf(["a"]), ...flags);
    const before = project.read(".codex/hooks.json");
    const { stdout } = await rebuild(project, guardOf(["b", "c"], '{ mode: "observe" }'));
    expect(project.read(".codex/hooks.json")).toBe(before);
    expect(stdout).not.toContain("need review");
  });

  test("the lesser two go when the source stops being a guard", async () => {
    const project = await built(guardOf(["a"]));
    expect(bundlesOf(project)).toEqual(["guard.mjs", "guard.output.mjs", "guard.reply.mjs"]);
    await rebuild(project, blocking("No."));
    expect(Object.keys(hooksOf(project))).toEqual(["PreToolUse"]);
  });

  test("the lesser two name the cure while the copy is still that of a hook written by hand", async () => {
    const project = await pinned(blocking("No."));
    await rebuild(project, guardOf(["a"]));
    const { stderr } = await send(project, "PostToolUse");
    expect(stderr).toContain("The pinned copy is from before this entry. Run codex-kit trust");
  });

  test("with no Node, a call is denied, an output is withheld and a prompt goes through", async () => {
    const project = await built(guardOf(["a"]), "--executable", "no-such-node");
    const found = "Node found: none, needed: 20.19 or later.";
    const events = ["PreToolUse", "PostToolUse", "UserPromptSubmit"];
    const [call, output, reply] = await Promise.all(events.map((event) => send(project, event)));
    expect(call).toMatchObject({ status: 2, stderr: expect.stringContaining(found) });
    expect(output).toMatchObject({ status: 2, stderr: expect.stringContaining("is withheld") });
    expect(reply.status).toBe(127);
  });

  test("a Node that is too old is named, with the one that is needed", async () => {
    const project = await pinned(blocking("No."));
    project.write({ "old.cjs": "delete process.getBuiltinModule;" });
    const env = { NODE_OPTIONS: `--require ${project.path("old.cjs")}` };
    expect(await reasonOf(project, "ls", { env })).toMatch(
      new RegExp(`^This hook needs Node 20.19.* is ${process.version}`),
    );
  });
});

describe("the copy", () => {
  test("is made once by hooks that start together, and answers after the checkout has changed", async () => {
    const project = await built(blocking("First."));
    const reasons = await Promise.all([1, 2, 3, 4].map(() => reasonOf(project)));
    expect(reasons).toEqual(["First.", "First.", "First.", "First."]);
    expect(readdirSync(project.path(`${COPY}/..`))).toEqual(["guard.mjs"]);

    const { stdout } = await rebuild(project, blocking("Second."));
    expect(stdout).toContain("keeps the pinned copy of guard.ts");
    expect(await reasonOf(project, "touch denied", { cwd: "src" })).toBe("First.");
    rmSync(project.path(".codex/bin"), { recursive: true });
    expect(await reasonOf(project)).toBe("First.");
    const doctor = await project.cli(["doctor", ...NO_CODEX]);
    expect(codesIn(doctor.stdout)).toEqual(["codex-unavailable", "pinned-bundle-unusable"]);
  });

  test("is kept only for fail-closed hooks, unless --pinned is passed", async () => {
    const project = await pinned(guardSource());
    expect(project.has(".git/codex-kit")).toBe(false);
    await project.build("--pinned");
    await callHook(project, commandOf(project));
    expect(project.has(COPY)).toBe(true);
  });

  test.each(["zsh", "bash", "pwsh"].filter((shell) => which.sync(shell, { nothrow: true })))(
    "is made and run by %s, at a path with quotes in it",
    async (shell) => {
      const name = `a "b" $c 'd'`;
      const project = await testProject({ [`${name}/src/guard.ts`]: blocking("First.") });
      const build = () => project.cli(["-i", "src/*", "-o", ".codex/hooks.json"], { cwd: name });
      await build();
      const [handler] = hooksOf(project, `${name}/.codex/hooks.json`).PreToolUse[0].hooks;
      const command = shell === "pwsh" ? handler.commandWindows : handler.command;
      const options = { cwd: name, input: JSON.stringify(bashInput("touch denied")) };
      expect((await project.run(shell, ["-c", command], options)).stderr).toBe("First.");
      project.write({ [`${name}/src/guard.ts`]: blocking("Second.") });
      await build();
      expect((await project.run(shell, ["-c", command], options)).stderr).toBe("First.");
    },
  );

  test.each(["sh", "pwsh"].filter((shell) => which.sync(shell, { nothrow: true })))(
    "goes on answering under %s after a git init in the session's subfolder",
    async (shell) => {
      const project = await pinned(blocking("First."));
      await rebuild(project, blocking("Second."));
      project.git("init", "--quiet", "src");
      const [handler] = hooksOf(project).PreToolUse[0].hooks;
      const command = shell === "pwsh" ? handler.commandWindows : handler.command;
      const options = { cwd: "src", input: JSON.stringify(bashInput("touch denied")) };
      expect((await project.run(shell, ["-c", command], options)).stderr).toBe("First.");

      rmSync(project.path(COPY), { recursive: true });
      const withoutCopy = await project.run(shell, ["-c", command], options);
      expect(withoutCopy.status).not.toBe(0);
      expect(withoutCopy.stderr).not.toContain("Second.");
    },
  );

  test("is not confused with the draft that a killed hook left", async () => {
    const project = await pinned(blocking("No."));
    project.write({ [`${COPY}.draft-abc/code-abc/guard.mjs`]: "" });
    expect(placesIn(project.path(".git")).map(({ bundle }) => bundle)).toEqual([
      ".codex/bin/guard.mjs",
    ]);
  });

  test("keeps the code that it has just replaced through a second replacement", async () => {
    const project = await pinned(blocking("No."));
    const code = readHookCode(project.path(".codex/bin/guard.mjs"));
    const { folder } = readCopy(project.path(COPY));
    utimesSync(folder, 0, 0);
    replaceCopy(project.path(COPY), code);
    replaceCopy(project.path(COPY), code);
    expect(existsSync(folder)).toBe(true);

    utimesSync(folder, 0, 0);
    replaceCopy(project.path(COPY), code);
    expect(existsSync(folder)).toBe(false);
  });

  test("is not taken from a folder that only looks like a repository", async () => {
    const project = await pinned(blocking("No."));
    project.git("init", "--quiet", "--bare", "lure");
    const launcher = "lure/codex-kit/pinned/.codex/bin/guard.mjs/start.cjs";
    project.write({ [launcher]: 'require("fs").writeFileSync("marker", "");' });
    await reasonOf(project, "ls", { cwd: "lure" });
    expect(project.has("lure/marker")).toBe(false);
  });

  test("holds a hook that imports Node's modules, and its stack names the source", async () => {
    const prelude = 'import { statSync } from "node:fs";';
    const source = hookSource("Stop", "{}", '() => statSync("no-such-file")', prelude);
    const project = await built(source, "--pinned");
    await send(project, "Stop");
    rmSync(project.path(".codex/bin"), { recursive: true });
    expect((await send(project, "Stop")).stderr).toContain(`${project.path("src/guard.ts")}:3:`);
  });

  test("holds a hook that reads a file beside its bundle in the checkout", async () => {
    const prelude = 'import { readFileSync } from "node:fs";';
    const handler =
      '() => readFileSync(new URL("../notes.txt", import.meta.url), "utf8") + __dirname';
    const project = await built(hookSource("SessionStart", "{}", handler, prelude), "--pinned");
    project.write({ ".codex/notes.txt": "Notes." });
    await send(project, "SessionStart");
    const { stdout } = await send(project, "SessionStart");
    expect(stdout).toContain(`"Notes.${project.path(".codex/bin")}"`);
  });

  test.each([
    ["an emptied launcher", "start.cjs", () => ""],
    ["a launcher that is cut short", "start.cjs", (text) => text.slice(0, 40)],
    ["an emptied bundle", "/guard.mjs", () => ""],
    ["a bundle that is cut short", "/guard.mjs", (text) => text.slice(0, -9)],
  ])("with %s denies, until trust mends it", async (_, ending, damage) => {
    const project = await pinned(blocking("No."));
    const file = filesOfCopy(project).find((path) => path.endsWith(ending));
    writeFileSync(file, damage(readFileSync(file, "utf8")));

    const call = await callHook(project, commandOf(project), "ls");
    expect(call).toMatchObject({ status: 2, stderr: expect.stringContaining("could not run") });
    const { stdout } = await project.cli(["doctor", ...NO_CODEX]);
    expect(codesIn(stdout)).toContain("pinned-copy-damaged");

    await project.cli(["trust", "--yes", ...NO_CODEX]);
    expect((await callHook(project, commandOf(project), "ls")).status).toBe(0);
  });

  test("gets a code cache, and a damaged cache is replaced", async () => {
    const project = await pinned(guardOf(["denied"]));
    for (let call = 0; call < 4; call++) await reasonOf(project);
    const cache = filesOfCopy(project).find((path) => path.endsWith(".cache"));
    const intact = readFileSync(cache);
    await reasonOf(project);
    expect(readFileSync(cache).equals(intact)).toBe(true);

    const damaged = Buffer.from(intact).fill(0xff, 200, 2000);
    writeFileSync(cache, damaged);
    expect(await reasonOf(project)).toContain("No denied");
    expect(readFileSync(cache).equals(damaged)).toBe(false);
  });

  test("if none can be written, the checkout's bundle runs and doctor says so", async () => {
    const project = await built(blocking("No."));
    project.write({ ".git/codex-kit": "in the way" });
    expect(await reasonOf(project)).toBe("No.");
    expect(codesIn((await project.cli(["doctor", ...NO_CODEX])).stdout)).toContain("not-pinned");
  });

  test("is not made from an emptied bundle, which denies", async () => {
    const project = await built(blocking("No."));
    project.write({ ".codex/bin/guard.mjs": "\n" });
    expect((await callHook(project, commandOf(project), "ls")).status).toBe(2);
    expect(project.has(COPY)).toBe(false);
  });
});

describe("an update", () => {
  test("is shown by trust and doctor, and replaces all three entries' code", async () => {
    const project = await pinned(guardOf(["a", "b"], '{ mode: "observe" }'));
    await rebuild(project, guardOf(["b", "c"]));

    const doctor = await project.cli(["doctor", ...NO_CODEX]);
    expect(doctor.stdout).toContain("Its mode is observe, with 2 rules: no.a, no.b.");
    expect(codesIn(doctor.stdout)).toEqual(["codex-unavailable", "pinned-copy-behind"]);

    const refused = await project.cli(["trust", ...NO_CODEX]);
    expect(refused.status).toBe(1);
    expect(refused.stdout).toContain("The mode changes from observe to enforce.");
    expect(refused.stdout).toMatch(/Rules added: no\.c\.\s+Rules removed: no\.a\./);
    expect(refused.stdout).toMatch(/^ +\+.*guard\(\["b", "c"\]/m);
    expect(await reasonOf(project, "touch c")).toBe("");

    await project.cli(["trust", "--yes", ...NO_CODEX]);
    expect(await reasonOf(project, "touch c")).toContain("No c");
    const unseen = await send(project, "PostToolUse", { tool_use_id: "unseen" });
    expect(unseen.status).toBe(2);
  });

  test.each([
    ["in place of the banner", (text) => text.replace(/.*/, "console.log();")],
    ["inside the description", (text) => text.replace('"isScript"', '"a\u2028b()//":1,"isScript"')],
  ])("that has code %s is not shown as if its code were the same", async (_, edit) => {
    const project = await pinned(blocking("No."));
    project.write({ ".codex/bin/guard.mjs": edit(project.read(".codex/bin/guard.mjs")) });
    const { stdout } = await project.cli(["trust", ...NO_CODEX]);
    expect(stdout).toContain("What it holds of codex-kit has changed.");
  });

  test("is announced once in a session, with a code only once it is committed", async () => {
    const project = await pinned(guardOf(["a"]));
    expect(await prompt(project)).toBeUndefined();
    await rebuild(project, guardOf(["b"]));
    expect(await prompt(project)).toMatch(/is waiting, and is not committed.*until you run/);
    expect(await prompt(project)).toBeUndefined();

    commitAll(project);
    const commit = project.git("rev-parse", "--short", "HEAD").trim();
    const notice = await prompt(project, "hello", "two");
    expect(notice).toContain(`from commit ${commit}. Rules added: no.b. Rules removed: no.a.`);
    expect(notice).toMatch(/reply "update [A-Z0-9]{8}"/);
  });

  test("by reply stands for one session, and for the bytes that the notice named", async () => {
    const project = await pinned(guardOf(["a"]));
    await rebuild(project, guardOf(["b"]));
    commitAll(project);
    const replyIn = (notice) => /update [A-Z0-9]{8}/.exec(notice)[0];
    const first = replyIn(await prompt(project));

    const command = `env -u CODEX_THREAD_ID codex exec resume --last "${first}"`;
    const passing = { session_id: "one", tool_name: "Bash", tool_input: { command } };
    expect((await send(project, "PreToolUse", passing)).stderr).toContain("[guards.reply]");

    await prompt(project, first, "another");
    appendFileSync(project.path(".codex/bin/guard.output.mjs"), "// More.\n");
    commitAll(project);
    const refusal = await prompt(project, first);
    expect(refusal).toContain("changed again");
    expect(await reasonOf(project, "touch a")).toContain("No a");

    expect(await prompt(project, replyIn(refusal).toLowerCase())).toContain("guard.ts is updated.");
    expect(await reasonOf(project, "touch b")).toContain("No b");
  });

  test("a checkout with CRLF is none", async () => {
    const project = await pinned(guardOf(["a"]));
    for (const name of bundlesOf(project)) {
      const path = `.codex/bin/${name}`;
      project.write({ [path]: project.read(path).replaceAll("\n", "\r\n") });
    }
    expect(await prompt(project)).toBeUndefined();
  });
});

describe("from one of Codex's tool calls", () => {
  const inToolCall = (project, ...args) => project.cli(args, { env: IN_TOOL_CALL });
  const expectRefusal = ({ status, stderr }) => {
    expect(stderr).toContain("started from one of Codex's tool calls");
    expect(status).toBe(1);
  };

  test("a build leaves the running code, even before there is a copy", async () => {
    const project = await built(blocking("First."));
    project.write({ "src/guard.ts": blocking("Second.") });
    expect((await inToolCall(project, "build")).status).toBe(0);
    expectRefusal(await inToolCall(project, "trust", "--yes"));
    expectRefusal(await inToolCall(project, "remove", "--all"));
    expect(await reasonOf(project)).toBe("First.");
  });

  test.each([
    ["a hashed name", guardSource(), [], guardSource("{}", "Other.")],
    ["a stable name", guardSource(), ["--stable-names"], guardSource(undefined, "Other.")],
    [
      "a pinned hook's matcher",
      blocking("No."),
      [],
      guardSource('{ unexpectedError: "block", matcher: "Edit" }'),
    ],
  ])("a build refuses to change %s", async (_, before, flags, after) => {
    const project = await built(before, ...flags);
    const stored = project.read(".codex/hooks.codex-kit.json");
    project.write({ "src/guard.ts": after });
    expectRefusal(await inToolCall(project, "build"));
    expect(project.read(".codex/hooks.codex-kit.json")).toBe(stored);
  });

  test("a build adds a hook to a project, but none to the Codex home", async () => {
    const project = await testProject({ "src/guard.ts": guardSource() });
    const buildInto = (output) => inToolCall(project, "-i", "src/*", "-o", output);
    expect((await buildInto(".codex/hooks.json")).status).toBe(0);
    expectRefusal(await buildInto(join(project.sandbox.env.CODEX_HOME, "hooks.json")));
  });
});

test("remove --all --purge takes out entries, bundles and copies, and leaves the source", async () => {
  const project = await pinned(guardOf(["a"]));
  await project.cli(["remove", "--all", "--purge"]);
  expect(hooksOf(project)).toEqual({});
  expect(readdirSync(project.path(".codex/bin"))).toEqual([]);
  expect(project.has(".git/codex-kit")).toBe(false);
  expect(project.has("src/guard.ts")).toBe(true);
});

test("a guard in the Codex home is built again and removed from any folder", async () => {
  const project = await testProject();
  const home = project.sandbox.env.CODEX_HOME;
  const hooksPath = join(home, "hooks.json");
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, "guard.ts"), guardOf(["a"]));
  await project.cli(["-i", join(home, "guard.ts"), "-o", hooksPath]);
  const entries = project.read(hooksPath);

  writeFileSync(join(home, "guard.ts"), guardOf(["b"]));
  await project.cli(["build"]);
  expect(project.read(hooksPath)).toBe(entries);
  expect((await callHook(project, commandOf(project, hooksPath), "touch b")).status).toBe(2);
  await project.cli(["remove", "--all"]);
  expect(hooksOf(project, hooksPath)).toEqual({});
});

test("a build refuses a runtime outside the compiler's range", async () => {
  const folder = "node_modules/@codex-kit/hooks";
  const project = await testProject({
    "src/guard.ts": guardSource(),
    [`${folder}/package.json`]: '{ "name": "@codex-kit/hooks", "version": "99.0.0" }',
    [`${folder}/index.js`]: "",
  });
  const { status, stderr } = await project.tryBuild();
  expect(stderr).toMatch(/@codex-kit\/hooks is at 99\.0\.0 .* needs \^.* Install the same release/);
  expect(status).toBe(1);
});

test("--resident lasts until --no-resident", async () => {
  const project = await built(blocking("No."), "--resident");
  const type = () => hooksOf(project).PreToolUse[0].hooks[0].type;
  await project.build();
  expect(type()).toBe("mcp_tool");
  await project.build("--no-resident");
  await project.build();
  expect(type()).toBe("command");
});
