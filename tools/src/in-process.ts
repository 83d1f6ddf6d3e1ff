// Runs the built CLI inside the test's own process, which saves starting Node and loading the CLI.
import { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { format } from "node:util";
import { vi } from "vitest";
import { ROOT } from "./paths.js";
import { type CallOptions, type Finished, spawnCli } from "./project.js";

const MAIN = pathToFileURL(`${ROOT}packages/cli/dist/main.js`).href;

let lastCall: Promise<unknown> = Promise.resolve();

/**
 * Runs `codex-kit` with this folder, environment and stdin. A process has only one of each, so
 * calls take turns, and a test that runs concurrently with others must start a real process.
 */
export function cliInProcess(args: string[], options: CallOptions = {}): Promise<Finished> {
  // Node reads its options only as it starts.
  if (options.env?.NODE_OPTIONS) return spawnCli(args, options);

  const call = lastCall.then(() => callMain(args, options));
  lastCall = call.catch(() => {});
  return call;
}

async function callMain(args: string[], options: CallOptions): Promise<Finished> {
  const { main } = await import(MAIN);
  const original = { cwd: process.cwd(), env: { ...process.env } };
  const { cwd = original.cwd, env = original.env, input = "" } = options;

  const printed = { stdout: "", stderr: "" };
  const collect = (stream: keyof typeof printed) => (text: string | Uint8Array) => {
    printed[stream] += text;
    return true;
  };
  const stdin = Readable.from([Buffer.from(input)]) as unknown as typeof process.stdin;

  process.chdir(cwd);
  replaceEnvironment(env);
  const spies = [
    vi.spyOn(process, "stdin", "get").mockReturnValue(stdin),
    vi.spyOn(process.stdout, "write").mockImplementation(collect("stdout")),
    vi.spyOn(process.stderr, "write").mockImplementation(collect("stderr")),
    // yargs prints the help through the console, which vitest does not connect to stdout.
    vi.spyOn(console, "log").mockImplementation((...values) => {
      printed.stdout += `${format(...values)}\n`;
    }),
  ];
  try {
    const status = await main(args, process.cwd());
    return { status, ...printed, output: printed.stdout + printed.stderr };
  } finally {
    for (const spy of spies) spy.mockRestore();
    replaceEnvironment(original.env);
    process.chdir(original.cwd);
  }
}

/** Changes `process.env` in place, since only then do `os.homedir` and `os.tmpdir` see the change. */
function replaceEnvironment(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined) process.env[name] = value;
  }
}
