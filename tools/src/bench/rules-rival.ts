import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CACHE } from "../paths.js";

export const RIVAL = "cc-safety-net@2.4.5";

export interface Rival {
  /** The arguments with which Node runs it as a Codex hook. */
  hookArguments: string[];
  /** Loads it into this process. It keeps files in the home, so set a throwaway one first. */
  load(): Promise<RivalApi>;
}

interface RivalApi {
  checkCommand(input: { command: string; cwd: string }): { kind: string; ruleId?: string };
}

/** Installs the rival from npm on first use. */
export function installedRival(): Rival {
  const prefix = join(CACHE, "rival");
  const folder = join(prefix, "node_modules/cc-safety-net");
  if (!existsSync(folder)) {
    mkdirSync(prefix, { recursive: true });
    const args = ["install", "--prefix", prefix, "--ignore-scripts", RIVAL];
    execFileSync("npm", args, { stdio: "pipe" });
  }
  return {
    hookArguments: [join(folder, "dist/bin/cc-safety-net.js"), "hook", "--codex"],
    load: () => import(pathToFileURL(join(folder, "dist/api.js")).href),
  };
}
