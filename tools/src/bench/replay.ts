import { execFileSync } from "node:child_process";
import { CLI } from "../paths.js";
import { projectFor, scaffoldedGuard, simpleGuard } from "./guards.js";
import { writeLongSession } from "./long-session.js";
import { BARE_ENV, medians, show, timed } from "./measure.js";
import { ownSamples } from "./rules-commands.js";

const CALLS = 10_000;
const ROUNDS = 3;

/** Times the whole command, beside a hook that does almost nothing, to show the guard's share. */
export async function benchReplay(): Promise<void> {
  const sources = { "recommended.ts": scaffoldedGuard(), "simple.ts": simpleGuard("ours") };
  const project = await projectFor("ours", sources);
  const cwd = project.path();

  function replay(source: string): void {
    const args = [CLI, "replay", source, "session.jsonl", "--json"];
    const options = { cwd, env: BARE_ENV, maxBuffer: Infinity };
    const { matched, failed } = JSON.parse(String(execFileSync(process.execPath, args, options)));
    if (matched === CALLS && failed.length === 0) return;
    throw new Error(`${source} got ${matched} of ${CALLS} calls, and broke on ${failed.length}.`);
  }

  try {
    const samples = [...ownSamples("ordinary"), ...ownSamples("mistakes")];
    const commands = samples.map(({ command }) => command);
    const output = "A line of output.\n".repeat(100);
    writeLongSession(project.path("session.jsonl"), { calls: CALLS, commands, output, cwd });
    const times = await medians(ROUNDS, {
      "the recommended guard": () => timed(() => replay("recommended.ts")),
      "a hook that looks for one word": () => timed(() => replay("simple.ts")),
    });
    const title = `Replay of ${CALLS.toLocaleString("en-US")} calls, median of ${ROUNDS}`;
    show(title, "ms", times, "a hook that looks for one word");
  } finally {
    await project.sandbox.dispose();
  }
}
