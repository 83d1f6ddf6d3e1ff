import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { PACKAGES, ROOT } from "@codex-kit/tools/paths";
import { testProject } from "@codex-kit/tools/test-support";
import { expect, test } from "vitest";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const docs = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...docs,
  ...PACKAGES.map((folder) => `${folder}/README.md`),
];

test("the docs' samples and the type tests compile", async () => {
  const samples = pages.flatMap((page) =>
    // A first line such as `// src/guard.ts` names a sample, so that another can import it.
    [...read(page).matchAll(/^```ts\n((?:\/\/ (\S+\.ts)\n)?.*?)^```/gms)].map(
      ([, code, name], index) => [name ?? `${page}.${index}.ts`, code],
    ),
  );
  expect(samples.length).toBeGreaterThan(10);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    target: "es2023",
    types: ["node"],
  };
  const project = await testProject({
    ...Object.fromEntries(samples),
    "types.ts": read("tools/e2e/test/types.sample.ts"),
    "package.json": '{ "type": "module" }',
    "tsconfig.json": JSON.stringify({ compilerOptions }),
  });
  symlinkSync(join(ROOT, "node_modules"), project.path("node_modules"));
  expect(await project.run("node_modules/.bin/tsc", [])).toMatchObject({ output: "", status: 0 });
});

test.each(pages)("the links in %s lead somewhere", (page) => {
  const headingsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, text]) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...read(page).matchAll(/\]\(([^)#]*)#?([^)]*)\)/g)].filter(
    ([, file, heading]) => {
      const path = file ? join(dirname(page), file) : page;
      return !existsSync(join(ROOT, path)) || (heading && !headingsOf(path).includes(heading));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the manual has at most 16 pages and 17,000 words", () => {
  const manual = ["README.md", ...docs].filter((page) => page !== "docs/architecture.md");
  const words = manual.flatMap((page) => read(page).match(/\S+/g));
  expect(manual.length).toBeLessThanOrEqual(16);
  expect(words.length).toBeLessThanOrEqual(17_000);
});

// Nothing is published, so anyone could put a package under one of these names.
test.each(pages)("%s tells nobody to fetch our names from a registry", (page) => {
  const fetchers = "npx|bunx|dlx|(?:npm|pnpm|yarn|bun) (?:install|i|add|create|init|exec)";
  const ourNames = "@codex-kit/|(?:create-)?codex-(?:kit|hooks)\\b";
  const advice = new RegExp(`\\b(?:${fetchers})(?: [\\w@/.=-]+)* (?:${ourNames}).*`, "g");
  expect(read(page).match(advice)).toBeNull();
});
