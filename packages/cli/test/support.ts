import { readdirSync } from "node:fs";
import { bashInput } from "@codex-kit/testing";

export * from "../../../tools/src/test-support.js";

export const hooksOf = (project, path = ".codex/hooks.json") =>
  JSON.parse(project.read(path)).hooks;

export const bundlesOf = (project, folder = ".codex/bin") =>
  readdirSync(project.path(folder)).filter((name) => name.endsWith(".mjs"));

export const codesIn = (text) =>
  [...text.matchAll(/^(?:warning|error) ([a-z-]+):/gm)].map(([, code]) => code);

export const other = (command) => ({ type: "command", command });

/** Runs a command from hooks.json on a Bash call. */
export const callHook = (project, command, line = "touch denied", options = {}) =>
  project.run("sh", ["-c", command], { input: JSON.stringify(bashInput(line)), ...options });

/** The command of the first PreToolUse entry. */
export const commandOf = (project, path?) => hooksOf(project, path).PreToolUse[0].hooks[0].command;

/** The reason with which each PreToolUse entry denies, in the order of hooks.json. */
export async function denyReasons(project, path?) {
  const handlers = hooksOf(project, path).PreToolUse.flatMap(({ hooks }) => hooks);
  const calls = await Promise.all(handlers.map(({ command }) => callHook(project, command)));
  return calls.map(({ stdout }) => JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason);
}

export function commitAll(project) {
  project.git("add", "--all");
  project.git("commit", "--quiet", "--allow-empty", "--message", "change");
}
