import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { HookAnswer } from "@codex-kit/protocol";
import type { Handler } from "../install/handler.js";

/** Node gives a child sockets, where Codex gives pipes. A cat at each end makes them pipes; 3 carries the exit code. */
const THROUGH_PIPES =
  '{ { cat | /bin/sh -c "$0" 3>&- 4>&-; echo $? >&3; } 2>&1 >&4 | cat >&2; } 4>&1 | cat';

export interface Call extends HookAnswer {
  timedOut: boolean;
  durationMs: number;
}

/** Runs a hook's command as Codex would. */
export async function callCommand(
  handler: Handler,
  stdin: string,
  cwd: string,
  timeoutMs: number,
): Promise<Call> {
  const isWindows = process.platform === "win32";
  const [program, ...args]: [string, ...string[]] = isWindows
    ? ["pwsh", "-NoProfile", "-Command", handler.commandWindows ?? handler.command]
    : ["/bin/sh", "-c", THROUGH_PIPES, handler.command];
  const started = performance.now();
  const child = spawn(program, args, {
    cwd,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    detached: !isWindows,
  });
  child.stdin.on("error", () => {}).end(stdin);

  let timedOut = false;
  const kill = (): void =>
    void process.kill((isWindows ? 1 : -1) * (child.pid as number), "SIGKILL");
  const timer = setTimeout(() => {
    timedOut = true;
    kill();
  }, timeoutMs);
  // In a group of its own, the hook does not hear Ctrl-C.
  process.once("SIGINT", kill);
  try {
    const [stdout, stderr, reported, [exitCode]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      text(child.stdio[3] as Readable),
      once(child, "close"),
    ]);
    const durationMs = Math.round(performance.now() - started);
    return {
      stdout,
      stderr,
      exitCode: timedOut ? null : reported ? Number(reported) : exitCode,
      timedOut,
      durationMs,
    };
  } finally {
    clearTimeout(timer);
    process.off("SIGINT", kill);
  }
}
