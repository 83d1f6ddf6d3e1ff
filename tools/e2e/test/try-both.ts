import { rmSync } from "node:fs";
import { shell } from "@codex-kit/testing";
import { runTurn } from "@codex-kit/testing/driver";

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
