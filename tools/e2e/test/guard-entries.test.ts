// The main job of each lesser entry. The other stories are in the full tier.
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { describe, expect, test } from "vitest";
import {
  bash,
  guarded,
  logOf,
  readyGuard,
  toolOutputs,
  untrustFirstEntry,
} from "./conversation.js";

const FORBIDDEN = "tee -a runs.txt <<< ran";

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("withholds the output of a call on which it skipped the guard, and says why", async () => {
    const project = await guarded(readyGuard("recommended()"), { version });
    untrustFirstEntry(project);
    await project.exec(["echo private | rev"]);
    expect(toolOutputs(project)).toEqual([
      expect.stringMatching(/^The guard guard\.ts did not check this call.*codex-kit trust/),
    ]);
    expect(JSON.stringify(project.sandbox.model.requests)).not.toContain("etavirp");
    expect(await logOf(project)).toEqual(["denied guards.skipped"]);
  });

  test("runs a call once after the user's reply through exec resume", async () => {
    const project = await guarded(readyGuard('[forbid("tee", { id: "team.tee" })]'), { version });
    await project.exec([FORBIDDEN]);
    const code = /"allow (\w+)"/.exec(toolOutputs(project)[0])[1];

    project.sandbox.model.play([bash(FORBIDDEN), bash(FORBIDDEN)]);
    const reply = `Allow ${code.toLowerCase()}`;
    await project.sandbox.run(["exec", "-s", "danger-full-access", "resume", "--last", reply]);
    expect(JSON.stringify(project.sandbox.model.requests[0])).toContain("Try it again");
    expect(project.read("runs.txt")).toBe("ran\n");
    expect(await logOf(project)).toEqual([
      "denied team.tee",
      "allowed team.tee",
      "denied team.tee",
    ]);
  });
});
