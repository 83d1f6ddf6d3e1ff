import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HOOK_EVENT_NAMES } from "@codex-kit/protocol";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { bytesUnder, FIXTURES, PACKAGES, ROOT } from "@codex-kit/tools/paths";
import { runProgram, succeeded } from "@codex-kit/tools/project";
import { testProject } from "@codex-kit/tools/test-support";
import { beforeAll, expect, test, vi } from "vitest";
import { type } from "./outside.js";

vi.setConfig({ testTimeout: 600_000 });
const packs = mkdtempSync(join(tmpdir(), "packs-"));
const BIN = join(ROOT, "node_modules/.bin");
const manifests = PACKAGES.map((folder) =>
  JSON.parse(readFileSync(join(ROOT, folder, "package.json"))),
);
const tarball = (name) =>
  join(
    packs,
    readdirSync(packs).find((file) => file.includes(name)),
  );

beforeAll(async () => {
  succeeded(
    await runProgram(process.execPath, ["--import", "tsx", "tools/src/pack.ts", packs], {
      cwd: ROOT,
    }),
  );
  return () => rmSync(packs, { recursive: true });
});

async function consumer(tarballs, source) {
  const project = await testProject({ "package.json": '{ "type": "module" }', "use.ts": source });
  await type(project, `npm install ${tarballs.join(" ")}`);
  await type(
    project,
    `${BIN}/tsc --strict --module nodenext --target es2023 --types node --typeRoots ${ROOT}node_modules/@types use.ts`,
  );
  return { project, output: (await type(project, "node use.js")).stdout.trim() };
}

test.each(manifests)(
  "$name is packed under npm's name, and is clean for publint and arethetypeswrong",
  async ({ name, version, exports }) => {
    const path = join(packs, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);
    expect((await runProgram(`${BIN}/publint`, ["run", "--strict", path])).output).toContain(
      "All good",
    );
    if (exports["."])
      expect(await runProgram(`${BIN}/attw`, [path, "--profile", "esm-only"])).toMatchObject({
        status: 0,
      });
  },
);

test("protocol installs alone", async () => {
  const { output } = await consumer(
    [tarball("protocol")],
    `import { readFileSync } from "node:fs";
    import { parseRun, totalTokens } from "@codex-kit/protocol";
    import { hookInputSchemas } from "@codex-kit/protocol/schemas";
    const run = parseRun(readFileSync("${FIXTURES}/0.177.3/exec/plain-answer.jsonl"));
    console.log(run.status, totalTokens(run.usage), hookInputSchemas.Stop.type);`,
  );
  expect(output).toBe("completed 110 object");
});

test("hooks installs with protocol, in at most 4 MB and with no build tool", async () => {
  const { project, output } = await consumer(
    [tarball("protocol"), tarball("kit-hooks")],
    `import { stopHook } from "@codex-kit/hooks";
    import { projectRoot } from "@codex-kit/hooks/files";
    import { runs } from "@codex-kit/hooks/shell";
    console.log(stopHook({}, () => {}).hookEventName, runs("ls", "ls"), projectRoot() === process.cwd());`,
  );
  expect(output).toBe("Stop yes true");
  expect(
    ["esbuild", "yargs", "globby", "typescript"].filter((name) =>
      project.has(`node_modules/${name}`),
    ),
  ).toEqual([]);
  expect(bytesUnder(project.path("node_modules"))).toBeLessThanOrEqual(4e6);
});

test("everything installs together, and --scaffold works from there", async () => {
  const { project, output } = await consumer(
    [`${packs}/*.tgz`],
    `import { bashInput } from "@codex-kit/testing";
    import { Sandbox } from "@codex-kit/testing/driver";
    import { scaffold } from "create-codex-hooks";
    console.log(bashInput("ls").tool_name, typeof Sandbox, typeof scaffold);`,
  );
  expect(output).toBe("Bash function function");
  await type(
    project,
    `node_modules/.bin/codex-hooks --scaffold mine --hooks sessionstart,PreToolUse -o ./.codex/hooks.json`,
  );
  expect(JSON.parse(project.read("mine/package.json")).scripts.build).toContain(
    "-o ../.codex/hooks.json",
  );
});

test.each([
  ["npm", "npm"],
  ["yarn", "npm exec --yes --package=@yarnpkg/cli-dist@4.18.1 -- yarn"],
  ["pnpm", "npm exec --yes --package=pnpm@10 -- pnpm"],
])(
  "under %s, a project with all 14 templates passes its own checks, and Codex obeys its guard",
  async (name, manager) => {
    const project = await testProject({}, { version: CODEX_VERSIONS.at(name === "yarn" ? 0 : -1) });
    const create = `node ${ROOT}packages/create/dist/bin.js hooks --from ${packs} --hooks ${HOOK_EVENT_NAMES}`;
    await type(project, create, ".", { npm_config_user_agent: `${name}/1` });
    await type(project, `${manager} install`, "hooks");
    for (const script of ["typecheck", "lint", "test", "build"])
      await type(project, `${manager} run ${script}`, "hooks");
    const flags = `${name === "npm" ? "--" : ""} --yes --codex ${project.codex}`;
    await type(project, `${manager} run trust ${flags}`, "hooks", {
      CODEX_HOME: project.sandbox.codexHome,
    });
    await project.exec(["echo A=1 > .env", "touch harmless"]);
    expect([project.has(".env"), project.has("harmless")]).toEqual([false, true]);
    expect(JSON.stringify(project.sandbox.model.requests[0])).toContain("git status");
  },
);
