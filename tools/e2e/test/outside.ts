import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@codex-kit/tools/paths";
import { runProgram, succeeded } from "@codex-kit/tools/project";

export const UPSTREAM = execFileSync("npm", ["config", "get", "registry"], {
  cwd: ROOT,
  encoding: "utf8",
}).trim();

/** This machine's settings for reaching a registry, without what Yarn and npm added for this test run. */
const USER_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_|yarn_|berry_|vitest|project_cwd|init_cwd|codex_|turbo_)/i.test(name),
    ),
  ),
  PATH: process.env.PATH.split(":")
    .filter((folder) => !folder.startsWith(ROOT) && !/\/xfs-|_npx/.test(folder))
    .join(":"),
  npm_config_registry: UPSTREAM,
  YARN_NPM_REGISTRY_SERVER: UPSTREAM,
  YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
  YARN_ENABLE_TELEMETRY: "false",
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
  for (const args of [
    ["init", "--quiet", "-b", "main"],
    ["add", "."],
    ["commit", "--quiet", "-m", "copy"],
  ])
    project.git("-C", folder, ...args);
}
