import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { snapshot, testProject } from "../../../tools/src/test-support.js";
import { createIn, PACKS } from "./create.js";

const OLD_HOOKS = "file:./vendor/codex-kit-hooks-0.0.0.tgz";
const NEW_HOOKS = "file:./vendor/codex-kit-hooks-0.10.0.tgz";
const OLD_MANIFEST = {
  scripts: {
    build: 'codex-hooks -i "src/*.ts" -o ../.codex/hooks.json --stable-names --worktrees',
  },
  devDependencies: { "@codex-kit/hooks": OLD_HOOKS, zod: "^3.0.0" },
  overrides: { "@codex-kit/hooks": "$@codex-kit/hooks", qs: "6.13.0" },
};

async function upgraded(files = {}) {
  const project = await testProject({
    ...PACKS,
    "h/package.json": JSON.stringify(OLD_MANIFEST),
    "h/src/mine.ts": "// Mine.\n",
    "h/vendor/codex-kit-hooks-0.0.0.tgz": "old",
    "h/vendor/other.tgz": "theirs",
    ...files,
  });
  const { status, output } = await createIn(project, ["h", "--upgrade"]);
  expect(status, output).toBe(0);
  return { project, manifest: JSON.parse(project.read("h/package.json").replace("\uFEFF", "")) };
}

test("an upgrade replaces our packages, pins the hooks, and keeps all else", async () => {
  const { project, manifest } = await upgraded();
  expect(manifest.scripts.build).toBe('codex-hooks -i "src/*.ts" -o ../.codex/hooks.json --pinned');
  expect(manifest.devDependencies).toMatchObject({ "@codex-kit/hooks": NEW_HOOKS, zod: "^3.0.0" });
  expect(manifest.overrides).toMatchObject({
    "@codex-kit/analysis": "$@codex-kit/analysis",
    qs: "6.13.0",
  });
  expect(project.read("h/src/mine.ts")).toBe("// Mine.\n");
  const others = readdirSync(project.path("h/vendor")).filter((name) => !name.includes("0.10.0"));
  expect(others).toEqual(["other.tgz"]);

  const once = project.read("h/package.json");
  await createIn(project, ["h", "--upgrade"]);
  expect(project.read("h/package.json")).toBe(once);
  expect(project.has(`h/${NEW_HOOKS.slice("file:".length)}`)).toBe(true);
});

test("package.json keeps its tabs and CRLF, and may have a byte order mark", async () => {
  const text = `\uFEFF${JSON.stringify(OLD_MANIFEST, null, "\t").replaceAll("\n", "\r\n")}`;
  const { project } = await upgraded({ "h/package.json": text });
  expect(project.read("h/package.json")).toMatch(/^\{\r\n\t"scripts"/);
});

test("pnpm's overrides move too, and its comments stay", async () => {
  const settings = `# Ours.\noverrides:\n  "@codex-kit/hooks": ${OLD_HOOKS}\n  qs: 6.13.0\n`;
  const { project } = await upgraded({ "h/pnpm-workspace.yaml": settings });
  const after = project.read("h/pnpm-workspace.yaml");
  expect(after).toContain("# Ours.");
  expect(parse(after).overrides).toMatchObject({ "@codex-kit/hooks": NEW_HOOKS, qs: "6.13.0" });
});

test("a folder that is no project of hooks is refused and left alone", async () => {
  const project = await testProject({ ...PACKS, "app/package.json": "{}" });
  const before = snapshot(project.path());
  const { status, stderr } = await createIn(project, ["app", "--upgrade"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("depends on codex-kit")]);
  expect(snapshot(project.path())).toEqual(before);
});
