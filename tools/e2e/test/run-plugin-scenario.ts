import { spawnSync } from "node:child_process";
import { ROOT } from "@codex-kit/tools/paths";
import { runProgram } from "@codex-kit/tools/project";

// With plugins on, Codex contacts GitHub by itself, so it gets a network of loopback alone.
const ISOLATE = [
  "--net",
  ...(process.getuid() === 0 ? [] : ["--map-root-user"]),
  "sh",
  "-c",
  'ip link set lo up && exec "$@"',
  "-",
];

/** Installs a guard as a plugin, and has Codex try two commands. */
export function runPluginScenario(skip, version, ...buildFlags) {
  return runIsolated(skip, "plugin-scenario.ts", version, ...buildFlags);
}

/** Runs a script of this folder with loopback as its only network. */
export function runIsolated(skip, script, ...args) {
  const canIsolate = spawnSync("unshare", [...ISOLATE, "true"]).status === 0;
  skip(!canIsolate, "No network namespace can be made here");
  const scenario = [process.execPath, "--import", "tsx", `tools/e2e/test/${script}`];
  return runProgram("unshare", [...ISOLATE, ...scenario, ...args], { cwd: ROOT });
}
