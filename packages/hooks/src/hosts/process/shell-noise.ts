import { attempt, fs, paths } from "@codex-kit/protocol/internal";

/**
 * Whether something may have printed before this process could take over stdout: a start-up file of
 * the shell that Codex runs hooks in, or a module that Node preloads.
 */
export function shellMayPrint(): boolean {
  const { BASH_ENV, NODE_OPTIONS, SHELL, ZDOTDIR } = process.env;
  if (BASH_ENV || NODE_OPTIONS) return true;

  const os = process.getBuiltinModule("node:os");
  // Codex takes the shell from the password database, which may have no entry for this user.
  const shells = [attempt(() => os.userInfo().shell), SHELL];
  if (!shells.some((shell) => shell && paths.basename(shell).startsWith("zsh"))) return false;
  // The .zshenv in the home is often the one that sets ZDOTDIR.
  const folders = [os.homedir(), ZDOTDIR];
  return folders.some((folder) => folder && fs.existsSync(paths.join(folder, ".zshenv")));
}

/** Only Windows needs to know, since there a deny has no exit code to fall back on. */
export function hasPreloadPrinted(): boolean {
  if (process.platform !== "win32" || !process.env.NODE_OPTIONS) return false;
  return process.stdout.bytesWritten > 0;
}
