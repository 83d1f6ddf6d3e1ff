import { rmSync } from "node:fs";
import { shell } from "@codex-kit/testing";
import { runTurn } from "@codex-kit/testing/driver";
import { Project } from "@codex-kit/tools/project";
import { beforeAll } from "vitest";
import { faultNumber, faultyGuard } from "./faults.js";

/** Has the model try a command that must be denied and then a harmless one, in one thread. */
export async function tryBoth(project, server, denied = "touch denied") {
  for (const marker of ["denied", "harmless"]) rmSync(project.path(marker), { force: true });
  project.sandbox.model.play([
    shell(denied, { login: false }),
    shell("touch harmless", { login: false }),
  ]);
  const { hooks } = await runTurn(server, project.path());
  return { hooks, ran: ["denied", "harmless"].filter((marker) => project.has(marker)) };
}

/** Builds and trusts the project's hooks, and starts Codex. */
export async function started(project, ...flags) {
  await project.build(...flags);
  await project.trust();
  return project.sandbox.appServer();
}

/**
 * Starts one Codex with a faulty guard for all the tests of a suite. The function that it returns
 * switches a fault on, and then tries both commands.
 */
export function setUpFaultyGuard(policy, version, ...flags) {
  let project: Project;
  let server: unknown;
  beforeAll(async () => {
    const files = { "src/guard.ts": faultyGuard(policy), fault: "" };
    project = await Project.create(files, { version });
    server = await started(project, ...flags);
    return () => project.sandbox.dispose();
  });
  return (fault) => {
    project.write({ fault: faultNumber(fault) });
    return tryBoth(project, server);
  };
}
