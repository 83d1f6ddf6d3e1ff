import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { findCheckout } from "../git.js";

const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;

/** Why `git rev-parse` fails in a checkout, and what mends it. */
export interface GitRefusal {
  reason: string;
  fix: string;
}

/** What git prints, or undefined if it fails. */
export function gitOutput(args: string[], cwd: string): string | undefined {
  const { status, stdout } = runGit(args, cwd);
  return status === 0 ? stdout : undefined;
}

/** Tries the call by which hooks find their checkout. */
export function gitRefusal(cwd: string, env = process.env): GitRefusal | undefined {
  const checkout = findCheckout(cwd);
  if (!checkout) return undefined;
  const { status, stderr, error } = runGit(["rev-parse", "--show-toplevel"], cwd, env);
  if (status === 0) return undefined;
  if (error) return { reason: "git cannot be run", fix: "Install git, and put it on PATH." };

  // git words its message in the user's language, but always names this setting.
  if (stderr.includes("safe.directory")) {
    const command = `git config --global --add safe.directory ${shellWord(checkout.root)}`;
    return {
      reason: "git refuses this checkout because it belongs to another user",
      fix: `Run \`${command}\`, or start Codex as the checkout's owner.`,
    };
  }
  return {
    reason: `git says: ${stderr.trim()}`,
    fix: "Mend the checkout, so that `git rev-parse --show-toplevel` works in it.",
  };
}

/** Quotes a path for a command that the user will paste. */
export function shellWord(text: string): string {
  if (/^[\w./@-]+$/.test(text)) return text;
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function runGit(args: string[], cwd: string, env = process.env): SpawnSyncReturns<string> {
  // A repository's config can name a file monitor, which is a program to run.
  const safeArgs = ["-c", "core.fsmonitor=false", ...args];
  return spawnSync("git", safeArgs, { cwd, env, encoding: "utf8", maxBuffer: MAX_OUTPUT_BYTES });
}
