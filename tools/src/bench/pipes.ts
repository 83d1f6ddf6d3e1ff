import { execFileSync, type SpawnSyncOptions, spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { timed } from "./measure.js";

interface Pipe {
  read: number;
  write: number;
}

export interface TimedCall {
  milliseconds: number;
  status: number | null;
  stdout: string;
}

/** Codex gives a hook pipes. Node's own "pipes" are sockets, so these are named ones. */
export class Pipes {
  readonly #paths: string[];

  constructor(folder: string) {
    this.#paths = ["in", "out", "err"].map((name) => join(folder, name));
    execFileSync("mkfifo", this.#paths);
  }

  /** Times one whole process. Its input and its output must each fit in a pipe. */
  async call(
    [program, ...args]: [string, ...string[]],
    input: object,
    options: Pick<SpawnSyncOptions, "cwd" | "env">,
  ): Promise<TimedCall> {
    const [stdin, stdout, stderr] = this.#paths.map(openPipe) as [Pipe, Pipe, Pipe];
    writeSync(stdin.write, JSON.stringify(input));
    closeSync(stdin.write);

    const stdio = [stdin.read, stdout.write, stderr.write];
    let status: number | null = null;
    const milliseconds = await timed(() => {
      status = spawnSync(program, args, { ...options, stdio }).status;
    });
    for (const end of [...stdio, stderr.read]) closeSync(end);
    const answer = readFileSync(stdout.read, "utf8");
    closeSync(stdout.read);
    return { milliseconds, status, stdout: answer };
  }
}

function openPipe(path: string): Pipe {
  const both = openSync(path, "r+");
  const ends = { read: openSync(path, "r"), write: openSync(path, "w") };
  closeSync(both);
  return ends;
}
