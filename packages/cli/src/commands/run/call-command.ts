import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { TRIAL_VARIABLE } from "@codex-kit/hooks/internal";
import type { HookAnswer } from "@codex-kit/protocol";
import { UserError } from "../../errors.js";
import { makeTemporaryFolder, readIfFile } from "../../files.js";

/**
 * Node gives a child sockets, where Codex gives pipes. A `cat` on each stream makes it a pipe, and
 * descriptor 3 carries the exit code past them. $0 is the shell and $1 is the hook's command.
 */
const THROUGH_PIPES =
  '{ { cat | "$0" -c "$1" 3>&- 4>&-; echo $? >&3; } 2>&1 >&4 | cat >&2; } 4>&1 | cat';
/** How much of each stream is kept, so that a hook that prints for ever cannot fill the memory. */
const MAX_OUTPUT_LENGTH = 64 * 1024 * 1024;
/** The exit code by which shells report Ctrl-C. */
const EXIT_INTERRUPTED = 130;
const IS_WINDOWS = process.platform === "win32";

export interface HookCommand {
  command: string;
  commandWindows?: string;
}

export interface CallOptions {
  cwd: string;
  timeoutMs: number;
  /** The default is /bin/sh. Windows always uses PowerShell. */
  shell?: string;
  /** Variables to add to the hook's environment. */
  variables?: Record<string, string>;
}

export interface Call extends HookAnswer {
  timedOut: boolean;
  durationMs: number;
  /** The stack of a fault that one of our hooks kept off stderr, where the model would read it. */
  fault?: string;
}

/** Runs a hook's command as Codex would, except that the call is a trial, which stores nothing. */
export async function callCommand(
  handler: HookCommand,
  stdin: string,
  { cwd, timeoutMs, shell = "/bin/sh", variables }: CallOptions,
): Promise<Call> {
  const folder = makeTemporaryFolder("call");
  const faultFile = join(folder, "fault.txt");
  try {
    const [program, ...args] = commandLine(handler, shell);
    const child = spawn(program, args, {
      cwd,
      env: {
        ...process.env,
        ...variables,
        [TRIAL_VARIABLE]: "1",
        CODEX_KIT_DECISIONS: "off",
        CODEX_KIT_FAULT_FILE: faultFile,
      },
      stdio: ["pipe", "pipe", "pipe", "pipe"],
      detached: !IS_WINDOWS,
    });
    // A hook may exit without reading its input.
    child.stdin.on("error", () => {});
    child.stdin.end(stdin);

    const call = await awaitAnswer(child, timeoutMs);
    return { ...call, fault: readIfFile(faultFile) || undefined };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function commandLine(handler: HookCommand, shell: string): [string, ...string[]] {
  if (!IS_WINDOWS) return ["/bin/sh", "-c", THROUGH_PIPES, shell, handler.command];
  return ["pwsh", "-NoProfile", "-Command", handler.commandWindows ?? handler.command];
}

async function awaitAnswer(child: ChildProcess, timeoutMs: number): Promise<Call> {
  const started = performance.now();
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    killWithChildren(child);
  }, timeoutMs);

  // In a process group of its own, the hook does not hear Ctrl-C.
  let wasInterrupted = false;
  function interrupt(): void {
    killWithChildren(child);
    wasInterrupted = true;
  }
  process.once("SIGINT", interrupt);

  try {
    const [stdout, stderr, reportedCode, [ownCode]] = await Promise.all([
      readOutput(child.stdout as Readable),
      readOutput(child.stderr as Readable),
      readOutput(child.stdio[3] as Readable),
      once(child, "close"),
    ]);
    if (wasInterrupted) throw new UserError("Interrupted.", EXIT_INTERRUPTED);
    const exitCode = reportedCode ? Number(reportedCode) : ownCode;
    const durationMs = Math.round(performance.now() - started);
    return { stdout, stderr, exitCode: timedOut ? null : exitCode, timedOut, durationMs };
  } finally {
    clearTimeout(timer);
    process.off("SIGINT", interrupt);
  }
}

export function killWithChildren({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    // A negative id names the whole process group.
    process.kill(IS_WINDOWS ? pid : -pid, "SIGKILL");
  } catch {
    // The hook ended by itself a moment ago.
  }
}

async function readOutput(stream: Readable): Promise<string> {
  let output = "";
  for await (const text of stream.setEncoding("utf8")) {
    if (output.length < MAX_OUTPUT_LENGTH) output += text;
  }
  return output;
}
