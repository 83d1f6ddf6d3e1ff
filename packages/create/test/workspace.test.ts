import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { unpackTar } from "modern-tar";
import { expect, test } from "vitest";
import { snapshot, testProject } from "../../../tools/src/test-support.js";
import { toolingFor } from "../src/package-manager.js";
import { create } from "./create.js";

const npm = (workspaces) => ({
  "package.json": JSON.stringify({ workspaces }),
  "package-lock.json": "",
});
const pnpm = (yaml) => ({ "pnpm-workspace.yaml": yaml });

test.each([
  ["packages/h", npm(["packages/*"]), "npm", true],
  ["packages/h", npm(["./packages/*/"]), "npm", true],
  ["packages/a/h", npm(["packages/*"]), "npm", false],
  ["packages/a/h", npm(["packages/**"]), "npm", true],
  ["packages/h", npm(["packages/*", "!packages/h"]), "npm", false],
  ["tools/h", npm(["{apps,tools}/*"]), "npm", true],
  [".codex/h", npm(["**"]), "npm", false],
  ["h", npm([]), "npm", false],
  [
    "h",
    { "package.json": '\uFEFF{"workspaces":{"packages":["h"]}}\r\n', "yarn.lock": "" },
    "yarn",
    true,
  ],
  ["h", { "package.json": '{"packageManager":"yarn@4.18.1"}' }, "yarn", false],
  ["packages/h", pnpm("\uFEFF# Ours\r\npackages:\r\n  - 'packages/*'\r\n"), "pnpm", true],
  ["packages/h", pnpm("packages: ['**', '!**/h/**']"), "pnpm", false],
  ["packages/h", { ...pnpm(""), "package.json": '{"workspaces":["packages/*"]}' }, "pnpm", false],
])("%s in %j is installed by %s; a member: %s", async (dir, files, manager, isMember) => {
  const project = await testProject(files);
  const tooling = await toolingFor(project.path(dir));
  expect([tooling.manager, tooling.workspace?.root]).toEqual([
    manager,
    isMember ? project.path() : undefined,
  ]);
});

test("a lock file above the repository does not choose its package manager", async () => {
  const { stdout } = await create(["h"], { files: { "../yarn.lock": "" } });
  expect(stdout).toContain("  npm install");
});

test("a member needs no override, no config of its own and no name that is taken", async () => {
  const files = { ...pnpm("packages: ['*']"), "app/package.json": '{"name":"h"}' };
  const { project, manifest } = await create(["h"], { files });
  expect(manifest("h").name).toBe("h-2");
  expect(manifest("h")).not.toHaveProperty("resolutions");
  expect(["pnpm-workspace.yaml", ".yarnrc.yml"].filter((name) => project.has(`h/${name}`))).toEqual(
    [],
  );

  const tarball = readFileSync(project.path("h/vendor/codex-kit-analysis-0.10.0.tgz"));
  const [entry] = await unpackTar(gunzipSync(tarball));
  const packed = JSON.parse(Buffer.from(entry.data));
  expect(packed.dependencies).toHaveProperty("unbash");
  expect(packed.dependencies).not.toHaveProperty("@codex-kit/protocol");
  expect(packed.peerDependenciesMeta).toEqual({ "@codex-kit/protocol": { optional: true } });
});

test.each([
  [pnpm("packages: ["), /pnpm-workspace\.yaml cannot be read/],
  [{ "package.json": "<<<<<<< HEAD" }, /package\.json cannot be read/],
  [
    { ...npm(["*"]), "../packs/codex-kit-cli-0.10.0.tgz": "cut" },
    /cli-0\.10\.0\.tgz is not a whole npm package/,
  ],
])("damaged input %# is named, and nothing is written", async (files, message) => {
  const { project, before, status, stderr } = await create(["h"], { files });
  expect(stderr).toMatch(message);
  expect([status, snapshot(project.path())]).toEqual([1, before]);
});
