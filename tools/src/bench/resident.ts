// The scaffolded guard as a command and as a resident hook, as real Codex times them.
import { shell } from "@codex-kit/testing";
import { runTurn } from "@codex-kit/testing/driver";
import { NEWEST } from "../codex.js";
import type { Project } from "../project.js";
import { buildWith, projectFor, scaffoldedGuard } from "./guards.js";
import { median, medians, show } from "./measure.js";
import { benchResidentMemory } from "./resident-memory.js";

const CALLS = 15;
const ROUNDS = 5;

/** Returns a function that runs one turn, and gives the median of the times that Codex reported. */
async function hookTimer(project: Project): Promise<() => Promise<number>> {
  const server = await project.sandbox.appServer();
  const listing = await server.listHooks(project.path());
  await server.trust(listing.hooks);

  const step = shell("ls src | sort > files.txt && wc -l files.txt", { login: false });
  return async () => {
    project.sandbox.model.play(Array.from({ length: CALLS }, () => step));
    const { hooks } = await runTurn(server, project.path());
    const judged = hooks.filter(({ event }) => event === "PreToolUse");
    const completed = judged.filter(({ status }) => status === "completed");
    if (completed.length !== CALLS) throw new Error(`Only ${completed.length} hooks completed.`);
    return median(completed.map(({ durationMs }) => durationMs));
  };
}

export async function benchResident(): Promise<void> {
  const files = { "src/guard.ts": scaffoldedGuard() };
  const command = await projectFor("ours", files, { version: NEWEST });
  const resident = await projectFor("ours", files, { version: NEWEST });
  try {
    buildWith("ours", command);
    buildWith("ours", resident, "--resident");
    const times = await medians(ROUNDS, {
      "as a command": await hookTimer(command),
      resident: await hookTimer(resident),
    });
    const title = `The guard's PreToolUse entry as Codex times it, median of ${ROUNDS} turns of ${CALLS} calls`;
    show(title, "ms", times, "as a command");
    await benchResidentMemory(resident);
  } finally {
    await Promise.all([command, resident].map(({ sandbox }) => sandbox.dispose()));
  }
}
