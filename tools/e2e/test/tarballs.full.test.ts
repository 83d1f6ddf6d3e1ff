import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { HOOK_EVENT_NAMES } from "@codex-kit/protocol";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { bytesUnder, FIXTURES, PACKAGES, ROOT } from "@codex-kit/tools/paths";
import { runProgram } from "@codex-kit/tools/project";
import { testProject } from "@codex-kit/tools/test-support";
import { beforeAll, expect, test, vi } from "vitest";
import { expectGuardedAfterOneCommand } from "./one-command.js";
import { packAll, type } from "./outside.js";

vi.setConfig({ testTimeout: 600_000 });
let packs = "";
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
  packs = await packAll();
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

test("hooks installs with protocol and analysis, in at most 5 MB and with no build tool", async () => {
  const { project, output } = await consumer(
    [tarball("protocol"), tarball("analysis"), tarball("kit-hooks")],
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
  expect(bytesUnder(project.path("node_modules"))).toBeLessThanOrEqual(5e6);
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

// workspaces.full.test.ts tries the other package managers and places.
test.each([
  ["npm", "plain", CODEX_VERSIONS.at(-1)],
  ["yarn", "outside", CODEX_VERSIONS.at(0)],
  ["pnpm", "member", CODEX_VERSIONS.at(-1)],
])(
  "under %s (%s), one command gives all the templates, which pass their checks and guard a clone",
  async (manager, place, version) => {
    const options = { manager, place, version, packs, events: HOOK_EVENT_NAMES };
    const clone = await expectGuardedAfterOneCommand(options);
    expect(JSON.stringify(clone.sandbox.model.requests[0])).toContain("git status");
  },
);
