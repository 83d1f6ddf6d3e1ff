import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { cachedPackage } from "../cache.js";
import { CLI, ROOT } from "../paths.js";
import { Project, type ProjectOptions } from "../project.js";
import { BARE_ENV } from "./measure.js";

export const PEER = "@goodfoot/codex-hooks@1.3.0";

export type Side = "ours" | "peer";
const LIBRARY = { ours: "@codex-kit/hooks", peer: "@goodfoot/codex-hooks" };

export function peerModules(): string {
  return cachedPackage("peer", PEER);
}

/** The same guard for either library. */
export function simpleGuard(side: Side, word = "rm -rf", moreConfig = ""): string {
  return `import { preToolUseHook, preToolUseOutput } from "${LIBRARY[side]}";

export default preToolUseHook({ matcher: "Bash"${moreConfig} }, (input) => {
  const { command } = input.tool_input as { command: string };
  if (command.includes("${word}")) {
    return preToolUseOutput({ permissionDecision: "deny", permissionDecisionReason: "Not allowed." });
  }
});
`;
}

/** The guard that the scaffolder writes, with every recommended rule. */
export function scaffoldedGuard(): string {
  return readFileSync(join(ROOT, "packages/create/templates/events/src/pre-tool-use.ts"), "utf8");
}

export function manyGuards(side: Side, count: number, folder = "src"): Record<string, string> {
  const files: Record<string, string> = {};
  for (let index = 0; index < count; index++) {
    files[`${folder}/rule${index}.ts`] = simpleGuard(side, `word${index}`);
  }
  return files;
}

/** A project in which that side's library is installed. */
export async function projectFor(
  side: Side,
  files: Record<string, string>,
  options?: ProjectOptions,
): Promise<Project> {
  const allFiles = { ...files, "package.json": '{ "type": "module" }' };
  const project = await Project.create(allFiles, options);
  const modules = side === "peer" ? peerModules() : join(ROOT, "node_modules");
  symlinkSync(modules, project.path("node_modules"));
  return project;
}

export function buildWith(side: Side, project: Project, ...flags: string[]): void {
  const program = side === "peer" ? join(peerModules(), ".bin/codex-hooks") : CLI;
  const args = [program, "-i", "src/*.ts", "-o", ".codex/hooks.json", ...flags];
  execFileSync(process.execPath, args, { cwd: project.path(), env: BARE_ENV, stdio: "pipe" });
}
