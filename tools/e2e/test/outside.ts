import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "@codex-kit/tools/paths";
import { runProgram, succeeded } from "@codex-kit/tools/project";

export const UPSTREAM = execFileSync("npm", ["config", "get", "registry"], {
  cwd: ROOT,
  encoding: "utf8",
}).trim();

/** What Yarn, npm, turbo and vitest add to the environment of this test run. */
const TEST_RUN_VARIABLE = /^(npm_|yarn_|berry_|vitest|project_cwd|init_cwd|codex_|turbo_)/i;

const userVariables = Object.entries(process.env).filter(([name]) => !TEST_RUN_VARIABLE.test(name));

/** This machine's PATH, without the programs of this checkout and of the Yarn that runs it. */
export const USER_PATH = process.env.PATH.split(":")
  .filter((folder) => !folder.startsWith(ROOT) && !/\/xfs-|_npx/.test(folder))
  .join(":");

/** A user's environment, with this machine's settings for reaching a registry. */
const USER_ENV = {
  ...Object.fromEntries(userVariables),
  PATH: USER_PATH,
  npm_config_registry: UPSTREAM,
  YARN_NPM_REGISTRY_SERVER: UPSTREAM,
  YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
  YARN_ENABLE_TELEMETRY: "false",
  CODEX_KIT_DECISIONS: "off",
  NO_COLOR: "1",
};

/** Runs a line in the project as a user would type it, and fails unless it succeeds. */
export async function type(project, line, cwd = ".", env = {}) {
  return succeeded(
    await runProgram("sh", ["-c", line], { cwd: project.path(cwd), env: { ...USER_ENV, ...env } }),
  );
}

/** Commits this working tree, as it is now, to a new repository. */
export function cloneInto(project, folder) {
  const listed = execFileSync("git", ["ls-files", "-zco", "--exclude-standard", ":!fixtures"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  for (const name of listed.split("\0").filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, name), project.path(join(folder, name)));
  }
  project.git("-C", folder, "init", "--quiet", "-b", "main");
  project.git("-C", folder, "add", ".");
  project.git("-C", folder, "commit", "--quiet", "-m", "copy");
}

/** Packs every package into a new folder. The caller removes it. */
export async function packAll() {
  const folder = mkdtempSync(join(tmpdir(), "packs-"));
  const args = ["--import", "tsx", "tools/src/pack.ts", folder];
  succeeded(await runProgram(process.execPath, args, { cwd: ROOT }));
  return folder;
}
