import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { guardSource, other, snapshot, testProject } from "./support.js";

// These are the checks that need no Codex. The rest are in tools/e2e.
async function findings(project) {
  const { status, stdout } = await project.cli(["doctor", "--json", "--codex", "./none"]);
  const [unavailable, ...rest] = JSON.parse(stdout).findings;
  expect(unavailable).toMatchObject({
    code: "codex-unavailable",
    consequence: expect.stringContaining("Not checked"),
  });
  return [status, ...rest.map(({ code }) => code)];
}

const withHook = (handler, group = {}, event = "PreToolUse") =>
  JSON.stringify({ hooks: { [event]: [{ ...group, hooks: [handler] }] } });

test.each([
  [withHook(other("true"), { matcher: null }), [0]],
  [withHook(other('A=b node "$UNKNOWN/x.js"')), [1, "unset-variable"]],
  [withHook(other("true"), { matcher: "shell" }), [1, "matcher-never-matches"]],
  [withHook(other("true"), { matcher: "(?=x)" }), [1, "invalid-matcher"]],
  [withHook(other("true"), {}, "pre_tool_use"), [1, "unknown-event"]],
  [withHook({ ...other("true"), timeout: 1.5 }), [1, "file-dropped"]],
  [`\uFEFF${withHook(other("true"))}`, [1, "file-dropped"]],
  ["{", [1, "file-dropped"]],
  [withHook(other('node "$(git rev-parse --show-toplevel)/gone.mjs"')), [1, "missing-script"]],
  [withHook(other("~/gone.sh")), [1, "missing-script"]],
  [withHook(other("./plain.txt")), [1, "missing-program"]],
  [withHook(other("no-such-program plain.txt")), [1, "missing-program"]],
])("%s", async (text, expected) => {
  expect(await findings(await testProject({ ".codex/hooks.json": text, "plain.txt": "" }))).toEqual(
    expected,
  );
});

test("reads the user's hooks, and those inside config.toml", async () => {
  const toml =
    '[[hooks.PreToolUse]]\nmatcher = "bash"\nhooks = [{ type = "command", command = "true" }]';
  const project = await testProject({
    ".codex/config.toml": toml,
    "../home/.codex/hooks.json": withHook(other("./gone")),
  });
  expect(await findings(project)).toEqual([1, "missing-script", "matcher-never-matches"]);
});

test("finds stale and ignored bundles, evaluates no source and changes nothing", async () => {
  const project = await testProject(
    { "src/guard.ts": `import "../lib";\n${guardSource()}`, "lib.ts": "globalThis.a = 1;\n" },
    { projectName: 'it\'s $a "b"' },
  );
  await project.build("--stable-names");
  project.write({ "lib.ts": "\uFEFFglobalThis.a = 1;\r\n", ".gitignore": "bin/" });
  expect(await findings(project)).toEqual([0, "ignored-bundle"]);

  project.write({ "lib.ts": 'require("fs").writeFileSync("evaluated", "");', ".gitignore": "" });
  const before = snapshot(project.sandbox.root);
  expect(await findings(project)).toEqual([1, "stale-bundle"]);
  expect(snapshot(project.sandbox.root)).toEqual(before);

  project.write({ "lib.ts": "globalThis.a = 1;\n", ".codex/bin/guard.mjs": "// swapped" });
  expect(await findings(project)).toEqual([1, "stale-bundle"]);
  rmSync(project.path(".codex/bin"), { recursive: true });
  expect(await findings(project)).toEqual([1, "missing-script"]);
});
