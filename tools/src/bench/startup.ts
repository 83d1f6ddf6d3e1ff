import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, statSync, writeSync } from "node:fs";
import { bashInput } from "@codex-kit/testing";
import { buildWith, projectFor, simpleGuard } from "./guards.js";
import { BARE_ENV, medians, show, timed } from "./measure.js";

const ROUNDS = 300;

interface Call {
  command: string;
  isDenied: boolean;
}

const CALLS: Record<string, Call> = {
  "lets a call through": { command: "cd web && npm test > log.txt", isDenied: false },
  "denies a call": { command: "cd web && rm -rf ~ > log.txt", isDenied: true },
};

/** Node's own "pipes" are sockets, so these are named ones. */
function openPipe(path: string): { read: number; write: number } {
  const both = openSync(path, "r+");
  const ends = { read: openSync(path, "r"), write: openSync(path, "w") };
  closeSync(both);
  return ends;
}

/** Times one whole process, and checks its answer. */
async function callOnce(script: string, pipes: string[], call: Call): Promise<number> {
  const [stdin, stdout, stderr] = pipes.map(openPipe) as [Pipe, Pipe, Pipe];
  writeSync(stdin.write, JSON.stringify(bashInput(call.command)));
  closeSync(stdin.write);
  const time = await timed(() =>
    spawnSync(process.execPath, [script], {
      env: BARE_ENV,
      stdio: [stdin.read, stdout.write, stderr.write],
    }),
  );
  for (const end of [stdin.read, stdout.write, stderr.write, stderr.read]) closeSync(end);
  const answer = readFileSync(stdout.read, "utf8");
  closeSync(stdout.read);
  if (answer.includes('"deny"') !== call.isDenied) throw new Error(`${script} answered ${answer}`);
  return time;
}

type Pipe = ReturnType<typeof openPipe>;

export async function benchStartup(): Promise<void> {
  const ours = await projectFor("ours", {
    "empty.mjs": "",
    "src/simple.ts": simpleGuard("ours"),
  });
  const peer = await projectFor("peer", { "src/simple.ts": simpleGuard("peer") });
  try {
    buildWith("ours", ours, "--stable-names");
    buildWith("peer", peer, "--stable-names");
    const pipes = ["in", "out", "err"].map((name) => ours.path(name));
    execFileSync("mkfifo", pipes);
    const bundles = {
      "simple guard": ours.path(".codex/bin/simple.mjs"),
      "peer's simple guard": peer.path(".codex/simple.mjs"),
    };
    for (const [description, call] of Object.entries(CALLS)) {
      const cases: Record<string, () => Promise<number>> = {
        "empty .mjs": () => callOnce(ours.path("empty.mjs"), pipes, { ...call, isDenied: false }),
      };
      for (const [name, path] of Object.entries(bundles)) {
        cases[name] = () => callOnce(path, pipes, call);
      }
      const times = await medians(ROUNDS, cases);
      show(`A whole process that ${description}, median of ${ROUNDS}`, "ms", times, "empty .mjs");
    }
    const sizes = Object.entries(bundles).map(([name, path]) => [name, statSync(path).size / 1000]);
    show<string>("Bundle", "kB", Object.fromEntries(sizes), "peer's simple guard");
  } finally {
    await Promise.all([ours, peer].map(({ sandbox }) => sandbox.dispose()));
  }
}
