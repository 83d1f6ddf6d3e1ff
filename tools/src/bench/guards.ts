import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CACHE, CLI, ROOT } from "../paths.js";
import { Project, type ProjectOptions } from "../project.js";
import { BARE_ENV } from "./measure.js";

export const PEER = "@goodfoot/codex-hooks@1.3.0";
const PEER_MODULES = join(CACHE, "peer/node_modules");

export type Side = "ours" | "peer";
const LIBRARY = { ours: "@codex-kit/hooks", peer: "@goodfoot/codex-hooks" };

export function peerModules(): string {
  if (!existsSync(PEER_MODULES)) {
    mkdirSync(join(CACHE, "peer"), { recursive: true });
    execFileSync("npm", ["install", "--prefix", join(CACHE, "peer"), PEER], { stdio: "pipe" });
  }
  return PEER_MODULES;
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

export function manyGuards(side: Side, count: number, folder = "src"): Record<string, string> {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `${folder}/rule${index}.ts`,
      simpleGuard(side, `word${index}`),
    ]),
  );
}

/** A project in which that side's library is installed. */
export async function projectFor(
  side: Side,
  files: Record<string, string>,
  options?: ProjectOptions,
): Promise<Project> {
  const project = await Project.create(
    { ...files, "package.json": '{ "type": "module" }' },
    options,
  );
  symlinkSync(
    side === "peer" ? peerModules() : join(ROOT, "node_modules"),
    project.path("node_modules"),
  );
  return project;
}

export function buildWith(side: Side, project: Project, ...flags: string[]): void {
  const program = side === "peer" ? join(peerModules(), ".bin/codex-hooks") : CLI;
  const args = [program, "-i", "src/*.ts", "-o", ".codex/hooks.json", ...flags];
  execFileSync(process.execPath, args, { cwd: project.path(), env: BARE_ENV, stdio: "pipe" });
}
