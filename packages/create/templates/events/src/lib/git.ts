import { spawnSync } from "node:child_process";

/** git's output, or undefined outside a repository. */
export function git(cwd: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync("git", args, { cwd, encoding: "utf8", timeout: 2000 });
  return status === 0 ? stdout.trimEnd() : undefined;
}

export function firstLines(text: string, count: number): string {
  return text.split("\n").slice(0, count).join("\n");
}
