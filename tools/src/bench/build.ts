import { rmSync } from "node:fs";
import type { Project } from "../project.js";
import { buildWith, manyGuards, projectFor, type Side } from "./guards.js";
import { medians, show, timed } from "./measure.js";

const ROUNDS = 7;

export async function benchBuild(): Promise<void> {
  const projects: Project[] = [];
  async function coldBuild(side: Side, count: number): Promise<() => Promise<number>> {
    const project = await projectFor(side, manyGuards(side, count));
    projects.push(project);
    return () => {
      rmSync(project.path(".codex"), { recursive: true, force: true });
      return timed(() => buildWith(side, project));
    };
  }
  try {
    for (const count of [10, 100]) {
      const times = await medians(ROUNDS, {
        ours: await coldBuild("ours", count),
        peer: await coldBuild("peer", count),
      });
      show(`Cold build of ${count} hooks, median of ${ROUNDS}`, "ms", times, "peer");
    }
    const growth = await medians(3, {
      "100 hooks": await coldBuild("ours", 100),
      "1,000 hooks": await coldBuild("ours", 1000),
    });
    show("Our cold build, median of 3", "ms", growth, "100 hooks");
  } finally {
    await Promise.all(projects.map(({ sandbox }) => sandbox.dispose()));
  }
}
