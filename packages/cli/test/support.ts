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
