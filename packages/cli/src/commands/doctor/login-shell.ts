import { spawnSync } from "node:child_process";
import { homedir, userInfo } from "node:os";
import { basename, join } from "node:path";
import which from "which";
import { type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import { isFile } from "../../files.js";

const START_TIMEOUT_MS = 10_000;
const EXCERPT_LENGTH = 80;
const SUPPORTED_SHELLS = ["bash", "zsh", "sh"];
const VERSION_MANAGER_FOLDER =
  /[\\/]\.?(nvm|fnm|fnm_multishells|volta|asdf|mise|nodenv|nodebrew|nvs|proto)[\\/]/i;
/** One `NAME=VALUE` in the output of `env -0`. */
const LISTED_VARIABLE = /([^=\0]+)=([^\0]*)\0/g;

/** What a hook's command finds once the shell has read its start-up files. */
export interface ShellStart {
  /** What the start-up files wrote to stdout. */
  output: string;
  variables: NodeJS.ProcessEnv;
}

/** The shell that Codex runs hooks with. It comes from the password database, not from $SHELL. */
export function hookShell(): string {
  const shell = loginShell();
  if (shell && SUPPORTED_SHELLS.includes(basename(shell)) && isFile(shell)) return shell;
  return which.sync("bash", { nothrow: true }) ?? "/bin/sh";
}

function loginShell(): string | null {
  try {
    return userInfo().shell;
  } catch {
    // A container's user may have no entry in the password database.
    return null;
  }
}

/** Starts the shell as Codex does, on a command that only lists its variables. */
export function startShell(cwd: string, env: NodeJS.ProcessEnv = process.env): ShellStart {
  // On Windows, Codex is reported to start PowerShell without its profile.
  if (process.platform === "win32") return { output: "", variables: env };

  // With -a, the list also has the variables that a start-up file sets and does not export.
  const { output } = spawnSync(hookShell(), ["-a", "-c", "/usr/bin/env -0 >&3"], {
    cwd,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore", "pipe"],
    timeout: START_TIMEOUT_MS,
    killSignal: "SIGKILL",
  });
  const variables = { ...env };
  const listing = output?.[3] ?? "";
  for (const [, name = "", value] of listing.matchAll(LISTED_VARIABLE)) {
    variables[name] = value;
  }
  return { output: output?.[1] ?? "", variables };
}

/** The first words of some output, for a message. */
export function excerptOf(output: string): string {
  return output.trim().slice(0, EXCERPT_LENGTH);
}

export function checkShellOutput({ output }: ShellStart, cwd: string): Diagnostic[] {
  // Codex trims an answer, so blank lines do no harm.
  if (output.trim() === "") return [];
  const shell = hookShell();
  const file = startupFileThatPrints(shell, cwd);
  const facts = { shell, output: excerptOf(output), file: file ?? "the shell's start-up files" };
  return [diagnostic("shell-prints", file ?? shell, facts)];
}

function startupFileThatPrints(shell: string, cwd: string): string | undefined {
  const { BASH_ENV, ZDOTDIR } = process.env;
  function isQuietWith(changes: NodeJS.ProcessEnv): boolean {
    return startShell(cwd, { ...process.env, ...changes }).output.trim() === "";
  }

  if (basename(shell) !== "zsh") return isQuietWith({ BASH_ENV: undefined }) ? BASH_ENV : undefined;
  if (isQuietWith({ ZDOTDIR: "/dev/null" })) return join(ZDOTDIR ?? homedir(), ".zshenv");
  return ["/etc/zshenv", "/etc/zsh/zshenv"].find(isFile);
}

/** Warns if node is on PATH only because the user's terminal loaded a version manager. */
export function checkNodeOnPath({ variables }: ShellStart): Diagnostic[] {
  const inherited = nodesOn(process.env.PATH);
  const found = nodesOn(variables.PATH);
  // A start-up file that adds a node does so for hooks too, however Codex was started.
  if (found.length > inherited.length) return [];
  const [path] = found;
  if (!path || !found.every((node) => VERSION_MANAGER_FOLDER.test(node))) return [];
  return [diagnostic("node-from-version-manager", "PATH", { path })];
}

function nodesOn(path: string | undefined): readonly string[] {
  return which.sync("node", { path, all: true, nothrow: true }) ?? [];
}
