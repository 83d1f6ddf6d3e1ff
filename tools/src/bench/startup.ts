import { statSync } from "node:fs";
import { bashInput } from "@codex-kit/testing";
import { buildWith, projectFor, simpleGuard } from "./guards.js";
import { BARE_ENV, medians, show } from "./measure.js";
import { Pipes } from "./pipes.js";

const ROUNDS = 300;

interface Call {
  command: string;
  isDenied: boolean;
}

const CALLS: Record<string, Call> = {
  "lets a call through": { command: "cd web && npm test > log.txt", isDenied: false },
  "denies a call": { command: "cd web && rm -rf ~ > log.txt", isDenied: true },
};

/** Times one whole process, and checks its answer. */
async function callOnce(script: string, pipes: Pipes, call: Call): Promise<number> {
  const input = bashInput(call.command);
  const { milliseconds, stdout } = await pipes.call([process.execPath, script], input, {
    env: BARE_ENV,
  });
  if (stdout.includes('"deny"') !== call.isDenied) throw new Error(`${script} answered ${stdout}`);
  return milliseconds;
}

export async function benchStartup(): Promise<void> {
  const ours = await projectFor("ours", {
    "empty.mjs": "",
    "src/simple.ts": simpleGuard("ours"),
  });
  const peer = await projectFor("peer", { "src/simple.ts": simpleGuard("peer") });
  try {
    buildWith("ours", ours, "--stable-names");
    buildWith("peer", peer, "--stable-names");
    const pipes = new Pipes(ours.path());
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
