import { shell } from "@codex-kit/testing";
import { runTurn } from "@codex-kit/testing/driver";
import { NEWEST } from "../codex.js";
import type { Project } from "../project.js";
import { buildWith, manyGuards, projectFor } from "./guards.js";
import { medians, show, timed } from "./measure.js";

const RULES = 10;
const CALLS = 5;
const ROUNDS = 15;

/** Returns a function that times one turn of real Codex, and checks that every hook ran in it. */
async function turnTimer(project: Project, hooksPerCall: number): Promise<() => Promise<number>> {
  const server = await project.sandbox.appServer();
  const listing = await server.listHooks(project.path());
  await server.trust(listing.hooks);

  async function runCheckedTurn(): Promise<void> {
    const { hooks } = await runTurn(server, project.path());
    const completed = hooks.filter(({ status }) => status === "completed").length;
    if (completed !== CALLS * hooksPerCall) throw new Error(`Only ${completed} hooks completed.`);
  }

  const steps = Array.from({ length: CALLS }, () => shell("true", { login: false }));
  return () => {
    project.sandbox.model.play(steps);
    return timed(runCheckedTurn);
  };
}

/** The files of a project in which one hook is composed of all the rules. */
function composedGuard(): Record<string, string> {
  const names = Array.from({ length: RULES }, (_, index) => `rule${index}`);
  const lines = [
    'import { composeHooks } from "@codex-kit/hooks";',
    ...names.map((name) => `import ${name} from "../rules/${name}";`),
    `export default composeHooks({ unexpectedError: "block" }, [${names.join(", ")}]);`,
  ];
  return { ...manyGuards("ours", RULES, "rules"), "src/all.ts": lines.join("\n") };
}

export async function benchTurn(): Promise<void> {
  const options = { version: NEWEST };
  const none = await projectFor("ours", {}, options);
  const ours = await projectFor("ours", composedGuard(), options);
  const peer = await projectFor("peer", manyGuards("peer", RULES), options);
  try {
    buildWith("ours", ours);
    buildWith("peer", peer);
    const times = await medians(ROUNDS, {
      none: await turnTimer(none, 0),
      ours: await turnTimer(ours, 1),
      peer: await turnTimer(peer, RULES),
    });
    const added = {
      composed: (times.ours - times.none) / CALLS,
      peer: (times.peer - times.none) / CALLS,
    };
    const title = `${RULES} rules: time added to each tool call of a real turn`;
    show(`${title}, median of ${ROUNDS}`, "ms", added, "peer");
  } finally {
    await Promise.all([none, ours, peer].map(({ sandbox }) => sandbox.dispose()));
  }
}
