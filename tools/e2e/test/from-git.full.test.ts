import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGES, ROOT } from "@codex-kit/tools/paths";
import { startRegistry } from "@codex-kit/tools/registry";
import { guardSource, testProject } from "@codex-kit/tools/test-support";
import { expect, onTestFinished, test, vi } from "vitest";
import { cloneInto, type, UPSTREAM } from "./outside.js";

vi.setConfig({ testTimeout: 900_000 });
const manifestIn = (folder) => JSON.parse(readFileSync(join(ROOT, folder, "package.json")));
const manifests = PACKAGES.map(manifestIn);

test("an install from git compiles a hook, and scaffolds a project that installs", async () => {
  const project = await testProject({
    "src/guard.ts": guardSource(),
    "../tool/package.json": "{}",
  });
  cloneInto(project, "../repository");
  await type(project, `npm install git+file://${project.path("../repository")}`, "../tool");
  const bin = project.path("../tool/node_modules/.bin");
  await type(project, `${bin}/codex-hooks -i src/guard.ts -o .codex/hooks.json`);
  expect(
    (await type(project, `${bin}/codex-kit run src/guard.ts --command denied`)).stdout,
  ).toContain("blocked");
  const { stdout } = await type(project, `${bin}/create-codex-hooks mine --yes --install`);
  expect(stdout).toMatch(/denied +git push --force/);
});

test("a release to a registry on loopback gives a working npx create-codex-hooks", async () => {
  const registry = await startRegistry(UPSTREAM);
  onTestFinished(() => registry.close());
  const project = await testProject({
    "../npmrc": `registry=${registry.url}\n${registry.url.replace("http:", "")}:_authToken=none\n`,
  });
  const env = {
    npm_config_registry: registry.url,
    npm_config_userconfig: project.path("../npmrc"),
    npm_config_cache: project.path("../npm-cache"),
    YARN_UNSAFE_HTTP_WHITELIST: "127.0.0.1",
    CI: "true",
  };
  cloneInto(project, "../repository");
  const bumps = manifests
    .map(({ name }) => `"${name}": ${name === "@codex-kit/cli" ? "major" : "minor"}\n`)
    .join("");
  project.write({ "../repository/.changeset/trial.md": `---\n${bumps}---\n\nA trial.\n` });
  await type(project, "npm run version-packages", "../repository");
  for (const key of ["registry", "@codex-kit:registry"]) {
    const { stdout } = await type(project, `npm config get ${key}`, "../repository", env);
    expect([registry.url, "undefined"]).toContain(stdout.trim());
  }
  await type(project, "npm run release -- --no-git-tag", "../repository", env);
  expect(registry.published).toHaveLength(manifests.length);
  expect(new Set(registry.published.map((entry) => entry.split("@").at(-1))).size).toBeGreaterThan(
    1,
  );

  const { stdout } = await type(
    project,
    "npx --yes create-codex-hooks mine --yes --install",
    ".",
    env,
  );
  expect(stdout).toMatch(/denied +git push --force/);
  expect(project.has("mine/vendor")).toBe(false);
  await type(project, "npm test", "mine", env);
});
