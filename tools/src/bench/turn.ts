import { shell } from "@codex-kit/testing";
import { runTurn } from "@codex-kit/testing/driver";
import { NEWEST } from "../codex.js";
import type { Project } from "../project.js";
import { buildWith, manyGuards, projectFor } from "./guards.js";
import { medians, show, timed } from "./measure.js";

const RULES = 10;
const CALLS = 5;
const ROUNDS = 15;

async function turnTimer(project: Project, hooksPerCall: number): Promise<() => Promise<number>> {
  const server = await project.sandbox.appServer();
  await server.trust((await server.listHooks(project.path())).hooks);
  return () => {
    project.sandbox.model.play(Array(CALLS).fill(shell("true", { login: false })));
    return timed(async () => {
      const ran = (await runTurn(server, project.path())).hooks.filter(
        ({ status }) => status === "completed",
      );
      if (ran.length !== CALLS * hooksPerCall)
        throw new Error(`Only ${ran.length} hooks completed.`);
    });
  };
}

export async function benchTurn(): Promise<void> {
  const names = Array.from({ length: RULES }, (_, index) => `rule${index}`);
  const composed = `import { composeHooks } from "@codex-kit/hooks";
    ${names.map((name) => `import ${name} from "../rules/${name}";`).join("\n")}
    export default composeHooks({ unexpectedError: "block" }, [${names}]);`;
  const options = { version: NEWEST };
  const none = await projectFor("ours", {}, options);
  const ours = await projectFor(
    "ours",
    { ...manyGuards("ours", RULES, "rules"), "src/all.ts": composed },
    options,
  );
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
    show(
      `${RULES} rules: time added to each tool call of a real turn, median of ${ROUNDS}`,
      "ms",
      added,
      "peer",
    );
  } finally {
    await Promise.all([none, ours, peer].map(({ sandbox }) => sandbox.dispose()));
  }
}
