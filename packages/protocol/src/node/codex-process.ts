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

export interface CodexProcess {
  child: ChildProcessWithoutNullStreams;
  /** Rejects when Codex could not be started. */
  exited: Promise<CodexExit>;
}

export function startCodex(
  { codex, cwd, env, overrides = [] }: CodexLaunch,
  args: string[],
): CodexProcess {
  const child = spawn(codex, [...overrides.flatMap((override) => ["-c", override]), ...args], {
    cwd,
    env,
  });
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
    // Something that Codex left running may hold its pipes open.
    child.on("exit", () =>
      setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], 1000).unref(),
    );
  });
  return { child, exited };
}

/** Asks Codex to end, and kills it if it has not after the grace that SessionEnd hooks get. */
export async function stopCodex({ child, exited }: CodexProcess, ask: () => void): Promise<void> {
  ask();
  const timers = [
    setTimeout(() => child.kill("SIGTERM"), 4000),
    setTimeout(() => child.kill("SIGKILL"), 6000),
  ];
  await exited.catch(() => {});
  timers.forEach(clearTimeout);
}
