import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";

/** Which Codex to start, and where. */
export interface CodexLaunch {
  /** A path, or a name to find on `env.PATH`. */
  codex: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** `key=value` overrides of config.toml. */
  overrides?: string[];
}

/** How a Codex process ended. */
export interface CodexExit {
  exitCode: number | null;
  signal: string | null;
  stderr: string;
}

/**
 * A Codex that was started.
 * @internal
 */
export interface CodexProcess {
  child: ChildProcessWithoutNullStreams;
  /** Rejects when Codex could not be started. */
  exited: Promise<CodexExit>;
}

/** How long Codex's pipes may stay open after it has exited. */
const PIPE_GRACE_MS = 1000;
/** SessionEnd hooks may run for 3 seconds after Codex is asked to end. */
const TERMINATE_AFTER_MS = 4000;
const KILL_AFTER_MS = 6000;

/**
 * Starts Codex with these arguments, and collects its stderr.
 * @internal
 */
export function startCodex(
  { codex, cwd, env, overrides = [] }: CodexLaunch,
  args: string[],
): CodexProcess {
  const configFlags = overrides.flatMap((override) => ["-c", override]);
  const child = spawn(codex, [...configFlags, ...args], { cwd, env });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr += text;
  });
  // A write to a Codex that has died is reported through `exited`.
  child.stdin.on("error", () => {});
  const exited = new Promise<CodexExit>((resolve, reject) => {
    child.on("error", (cause) => {
      const advice = "Install it (npm install -g @openai/codex), or give the path of its binary.";
      reject(
        new Error(`Could not start Codex as "${codex}": ${cause.message}. ${advice}`, { cause }),
      );
    });
    child.on("close", (exitCode, signal) => resolve({ exitCode, signal, stderr }));
  });
  child.on("exit", () => closePipesSoon(child));
  return { child, exited };
}

/** A program that Codex left running may hold its pipes open, and "close" would then never come. */
function closePipesSoon(child: ChildProcessWithoutNullStreams): void {
  const timer = setTimeout(() => {
    child.stdout.destroy();
    child.stderr.destroy();
  }, PIPE_GRACE_MS);
  timer.unref();
}

/**
 * Asks Codex to end, and kills it if it is still running when its SessionEnd hooks have had their time.
 * @internal
 */
export async function stopCodex(
  { child, exited }: CodexProcess,
  askToEnd: () => void,
): Promise<void> {
  askToEnd();
  const terminate = setTimeout(() => child.kill("SIGTERM"), TERMINATE_AFTER_MS);
  const kill = setTimeout(() => child.kill("SIGKILL"), KILL_AFTER_MS);
  // A Codex that never started needs no stopping, and whoever used it has had that error.
  await exited.catch(() => {});
  clearTimeout(terminate);
  clearTimeout(kill);
}
