import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { cliInProcess } from "./in-process.js";
import { Project, type ProjectOptions } from "./project.js";

/** A project that is deleted when the test ends. Its `cli` runs in the test's own process. */
export async function testProject(
  files?: Record<string, string>,
  options?: ProjectOptions,
): Promise<Project> {
  const project = await Project.create(files, { runCli: cliInProcess, ...options });
  onTestFinished(() => project.sandbox.dispose());
  return project;
}

/** The source of a hook. `config` and `handler` are code, in which `hooks` is the library. */
export function hookSource(
  event: string,
  config = "{}",
  handler = "() => {}",
  prelude = "",
): string {
  const builder = `${event.charAt(0).toLowerCase()}${event.slice(1)}Hook`;
  const lines = [
    'import * as hooks from "@codex-kit/hooks";',
    prelude,
    `export default hooks.${builder}(${config}, ${handler});`,
  ];
  return `${lines.join("\n")}\n`;
}

/** A guard that denies any command with the word "denied" in it. */
export function guardSource(config = '{ matcher: "Bash" }', reason = "No."): string {
  const fields = `permissionDecision: "deny", permissionDecisionReason: ${JSON.stringify(reason)}`;
  const deny = `hooks.preToolUseOutput({ ${fields} })`;
  const handler = `(input) => input.tool_input.command.includes("denied") ? ${deny} : undefined`;
  return hookSource("PreToolUse", config, handler);
}

/** Everything under a folder with its time of change, to show that nothing was touched. */
export function snapshot(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return names.map((name) => `${name} ${statSync(join(folder, name), { bigint: true }).mtimeNs}`);
}
