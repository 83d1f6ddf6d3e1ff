import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { snapshot, testProject } from "../../../tools/src/test-support.js";
import { BIN, create, PACKS } from "./create.js";

// That the projects install and work is shown in tools/e2e.

test("writes only the chosen hooks with their helpers, and the steps for the package manager in use", async () => {
  const env = { npm_config_user_agent: "pnpm/10.0.0 node/v20" };
  const { project, stdout, manifest } = await create(
    ["My Hooks", "--hooks", "sessionstart, SESSION_START"],
    { env },
  );
  expect(
    readdirSync(project.path("My Hooks"), { recursive: true })
      .filter((name) => !name.startsWith("vendor"))
      .sort(),
  ).toEqual(
    `.gitignore .yarnrc.yml README.md biome.json package.json pnpm-workspace.yaml src src/lib src/lib/git.ts src/session-start.ts test
    test/scratch.ts test/session-start.test.ts tsconfig.json vitest.config.ts`.split(/\s+/),
  );
  expect(stdout).toMatch(/cd "My Hooks"\n {2}pnpm install.*pnpm run trust/s);
  expect(manifest("My Hooks")).toMatchObject({
    name: "my-hooks",
    devDependencies: {
      "@codex-kit/cli": "file:./vendor/codex-kit-cli-0.10.0.tgz",
      "@codex-kit/guards": "file:./vendor/codex-kit-guards-0.10.0.tgz",
    },
  });
  expect(project.read("My Hooks/README.md")).toMatch(/^# my-hooks.*pinned copy/s);
});

test.each([
  [["a/h"], {}, "a/h", "-o ../../.codex/hooks.json --pinned"],
  [["h"], { git: false }, "h", "-o .codex/hooks.json "],
  [["."], {}, ".", "-o .codex/hooks.json "],
  [[], {}, "codex-hooks", "-o ../.codex/hooks.json "],
  [
    ["../h", "-o", "it's $x/hooks.json"],
    { cwd: "web", files: { "web/keep": "" } },
    "h",
    `-o '../web/it'\\''s $x/hooks.json' `,
  ],
  [["h", "--target", "user"], {}, "h", "/home/.codex/hooks.json --pinned"],
  [["h", "--target", "plugin"], {}, "h", "-o plugin/hooks/hooks.json --plugin-root"],
])("%j builds to the right place", async (args, options, dir, flags) => {
  expect((await create(args, options)).manifest(dir).scripts.build).toContain(flags);
});

test("the plugin target writes both manifests", async () => {
  const { project } = await create(["h", "--target", "plugin"]);
  expect(JSON.parse(project.read("h/plugin/.codex-plugin/plugin.json")).name).toBe("h");
  expect(JSON.parse(project.read("h/.agents/plugins/marketplace.json")).plugins).toEqual([
    { name: "h", source: { source: "local", path: "./plugin" } },
  ]);
});

test.each([
  [["full"], /full is not empty/],
  [["full/file"], /is a file/],
  [["h", "--hooks", "PreTolUse"], /Did you mean PreToolUse\?/],
  [["h", "--hooks", "stp"], /Did you mean Stop\?/],
  [["h", "--hooks", ","], /names no event/],
  [["h", "--target", "team"], /--target is project, user or plugin/],
  [["h", "--hoks", "Stop"], /Unknown option '--hoks'/],
  [["h", "Stop"], /one folder/],
  [["h", "-o", ".codex"], /-o names the file/],
  [["h", "--target", "plugin", "-o", "hooks/hooks.json"], /inside the new folder/],
  [
    ["h", "--from", "full"],
    /has no codex-kit-analysis-VERSION\.tgz, no codex-kit-cli-VERSION\.tgz, no create-codex-hooks-/,
  ],
  [["h", "--from", "full"], /VERSION\.tgz\. `npm run pack/],
  [["h", "--from", "nowhere"], /nowhere, which is not a folder/],
])("%j is refused, and nothing is written", async (args, message) => {
  const { project, before, status, stderr } = await create(args, { files: { "full/file": "" } });
  expect(stderr).toMatch(message);
  expect([status, snapshot(project.path())]).toEqual([1, before]);
});

test.each([
  ["answers", "\\r", ["codex-hooks"]],
  ["cancels", "\\003", []],
])("on a terminal it asks, and the user %s", async (_, lastKey, made) => {
  const project = await testProject(PACKS, { git: false });
  const press = (prompt, key) =>
    `until grep -qs '${prompt}' ../screen; do sleep 0.1; done; printf '${key}'`;
  const typing = [
    press("Folder", "\\r"),
    press("Events", "\\r"),
    press("Where should", lastKey),
    "sleep 1",
  ].join("; ");
  const env = { LINE: `stty cols 100 rows 40; node ${BIN} --from ../packs` };
  const { status } = await project.run(
    "sh",
    ["-c", `(${typing}) | script -qefc "$LINE" ../screen`],
    { env },
  );
  expect([status, readdirSync(project.path())]).toEqual([made.length > 0 ? 0 : 1, made]);
});
