// Checks the files that a resident hook needs: the server's program and file, and the bundle.
import { resolve } from "node:path";
import { bundleDigest } from "@codex-kit/hooks/internal";
import which from "which";
import { type Diagnostic, diagnostic } from "../../../diagnostics/diagnostic.js";
import { isFile, readIfFile } from "../../../files.js";
import { gitRefusal } from "../ask-git.js";
import type { ConfiguredHook } from "../configured-hooks.js";
import type { Surroundings } from "../read-hook-command.js";
import { rebuildFix, worktreeFix } from "./fixes.js";
import type { ServerFile, ServerLaunch } from "./server-launch.js";

/** Why the server cannot start, and what mends it. It is undefined if nothing shows that. */
export function startFault(
  { command, cwd, env }: ServerLaunch,
  file: ServerFile,
  hook: ConfiguredHook,
  around: Surroundings,
): { reason: string; fix: string } | undefined {
  const program = /[\\/]/.test(command) ? resolve(cwd, command) : command;
  if (!which.sync(program, { path: env.PATH, nothrow: true })) {
    return {
      reason: `the program ${command} is not on PATH, or cannot be run`,
      fix: "Install it, or name another with `codex-kit build --executable PATH`.",
    };
  }

  const refusal = file.needsGit ? gitRefusal(cwd, env) : undefined;
  if (refusal) return refusal;
  if (isFile(file.path)) return undefined;
  const fix = worktreeFix(file.path, () => true, around) ?? rebuildFix(hook, around.cwd);
  return { reason: `${file.path} does not exist`, fix };
}

/** @param sha256 - The digest that the hook's entry names, if it names one. */
export function checkResidentBundle(
  path: string,
  sha256: string | undefined,
  hook: ConfiguredHook,
  around: Surroundings,
): Diagnostic | undefined {
  const isReviewed = (code: string): boolean => !sha256 || bundleDigest(code) === sha256;
  const code = readIfFile(path);
  if (code !== undefined && isReviewed(code)) return undefined;

  const fix = worktreeFix(path, isReviewed, around) ?? rebuildFix(hook, around.cwd);
  if (code !== undefined) return diagnostic("bundle-not-reviewed", hook.place, { path, fix });
  const cause = "It is the bundle that the server loads for this hook.";
  return diagnostic("missing-script", hook.place, { path, cause, fix });
}
