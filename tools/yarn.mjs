// Runs Yarn on a machine that has only Node and npm. With --prepared first, it installs and builds beforehand.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const { packageManager } = JSON.parse(
  readFileSync(new URL("../package.json", import.meta.url), "utf8"),
);
const yarnPackage = packageManager.replace("yarn", "@yarnpkg/cli-dist");

const env = {
  ...process.env,
  // Yarn ignores npm's registry setting.
  YARN_NPM_REGISTRY_SERVER: execFileSync("npm", ["config", "get", "registry"], {
    encoding: "utf8",
  }).trim(),
  TURBO_TELEMETRY_DISABLED: "1",
  // Yarn overwrites INIT_CWD, and paths in arguments are relative to where the user typed them.
  CODEX_KIT_CALLER_CWD: process.env.INIT_CWD ?? process.cwd(),
};

function yarn(...args) {
  const npmArgs = ["exec", "--yes", `--package=${yarnPackage}`, "--", "yarn", ...args];
  const { status } = spawnSync("npm", npmArgs, { cwd: root, env, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const args = process.argv.slice(2);
if (args[0] === "--prepared") {
  args.shift();
  yarn("install");
  yarn("turbo", "run", "build", "--output-logs=errors-only");
}
yarn(...args);
