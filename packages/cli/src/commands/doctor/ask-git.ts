import { runGit, shellWord } from "@codex-kit/protocol/internal";
import { findCheckout } from "../../git.js";

/** Why `git rev-parse` fails in a checkout, and what mends it. */
export interface GitRefusal {
  reason: string;
  fix: string;
}

/** What git prints, or undefined if it fails. */
export function gitOutput(args: string[], cwd: string): string | undefined {
  const { status, stdout } = runGit(args, { cwd });
  return status === 0 ? stdout : undefined;
}

/** Tries the call by which hooks find their checkout. */
export function gitRefusal(cwd: string, env = process.env): GitRefusal | undefined {
  const checkout = findCheckout(cwd);
  if (!checkout) return undefined;
  const { status, stderr, error } = runGit(["rev-parse", "--show-toplevel"], { cwd, env });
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
    fix: "Repair the checkout, so that `git rev-parse --show-toplevel` works in it.",
  };
}
