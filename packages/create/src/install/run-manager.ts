import { spawn } from "node:child_process";
import { once } from "node:events";
import which from "which";

export interface ManagerCall {
  args: string[];
  cwd: string;
  env?: Record<string, string>;
  /** Whether the command may read the terminal. */
  asks?: boolean;
}

export function isOnPath(program: string): boolean {
  return which.sync(program, { nothrow: true }) !== null;
}

/** Runs a package manager with its output shown. Returns what went wrong, if anything did. */
export async function runManager(
  manager: string,
  { args, cwd, env, asks }: ManagerCall,
): Promise<string | undefined> {
  if (!isOnPath(manager)) return `this project uses ${manager}, which is not on PATH`;
  const child = spawn(manager, args, {
    cwd,
    // With NODE_ENV=production an install leaves out devDependencies, and the project has no others.
    env: { ...process.env, NODE_ENV: undefined, ...env },
    stdio: [asks ? "inherit" : "ignore", "inherit", "inherit"],
    // On Windows a package manager is a batch file, which only a shell runs. No argument is a path.
    shell: process.platform === "win32",
  });
  const [exitCode, signal] = await once(child, "close");
  if (exitCode === 0) return undefined;
  const ending = signal ? `was ended by ${signal}` : `exited with code ${exitCode}`;
  return `\`${manager} ${args.join(" ")}\` ${ending}`;
}
