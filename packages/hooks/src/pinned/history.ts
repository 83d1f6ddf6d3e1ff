// What git knows of a hook's bundles.
import { runGit } from "@codex-kit/protocol/internal";
import type { HookCode } from "./hook-code.js";

const GIT_TIMEOUT_MS = 2000;
const LAST_COMMIT = ["log", "-1", "--no-show-signature", "--format=%h"];

/** The last commit that changed these bundles, if the checked-out commit has exactly this code. */
export function commitOf({ folder, bundles }: HookCode): string | undefined {
  for (const { name, text } of bundles) {
    const committed = askGit(["cat-file", "blob", `HEAD:./${name}`], folder);
    if (committed === undefined || withoutCr(committed) !== withoutCr(text)) return undefined;
  }
  const names = bundles.map(({ name }) => `:(literal)${name}`);
  return askGit([...LAST_COMMIT, "--", ...names], folder)?.trim();
}

/** Whether the code that runs came after the checkout's, as on an old branch or in a bisection. */
export function isStepBack(running: HookCode, waiting: HookCode): boolean {
  const commit = commitOf(waiting);
  const [bundle] = running.bundles;
  if (!commit || !bundle) return false;

  const blob = askGit(["hash-object", "--stdin"], waiting.folder, withoutCr(bundle.text))?.trim();
  const laterCommits = ["--all", `^${commit}`, "--ancestry-path"];
  const withRunningCode = [`--find-object=${blob}`, "--", `:(literal)${bundle.name}`];
  return Boolean(askGit([...LAST_COMMIT, ...laterCommits, ...withRunningCode], waiting.folder));
}

function withoutCr(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

function askGit(args: string[], cwd: string, input?: string): string | undefined {
  const { status, stdout } = runGit(args, { cwd, input, timeout: GIT_TIMEOUT_MS });
  return status === 0 ? stdout : undefined;
}
