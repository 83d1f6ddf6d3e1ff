// Each fault runs in a built guard, through its entry's command. `judgeHook`, which is checked
// against recordings of Codex, says what Codex would make of the answer.
import { judgeHook } from "@codex-kit/protocol";
import { bashInput } from "@codex-kit/testing";
import { Project } from "@codex-kit/tools/project";
import { beforeAll, describe, test } from "vitest";
import { BESIDE_A_DENY, BREAKAGES, DEATHS, faultNumber, faultyGuard, reasonOf } from "./faults.js";

/** Codex gives a hook pipes, while Node gives its children sockets, which cannot be opened again. */
const THROUGH_PIPES = 'bash -c "$0" > >(cat) 2> >(cat >&2)';
const NO_OPINION = { status: "completed", decision: "none" };

/**
 * Builds one guard for all the tests of a suite. The function that it returns switches a fault on
 * in a folder of its own, and there tries a call that must be denied and a harmless one.
 */
function setUpBundle(policy) {
  let project: Project;
  beforeAll(async () => {
    project = await Project.create({ "src/guard.ts": faultyGuard(policy), fault: "" });
    await project.build();
    return () => project.sandbox.dispose();
  });

  async function verdictOn(line, cwd) {
    const [{ command }] = JSON.parse(project.read(".codex/hooks.json")).hooks.PreToolUse[0].hooks;
    const input = JSON.stringify(bashInput(line));
    const { stdout, stderr, status } = await project.run("bash", ["-c", THROUGH_PIPES, command], {
      cwd,
      input,
    });
    return judgeHook("PreToolUse", { stdout, stderr, exitCode: status });
  }

  return async (fault) => {
    const folder = `fault-${faultNumber(fault)}`;
    project.write({ [`${folder}/fault`]: faultNumber(fault) });
    const denied = await verdictOn("touch denied", folder);
    // A fault that lies only in the answer leaves a harmless call alone.
    const touchesEveryCall = fault.atImport || fault.handler;
    return { denied, harmless: touchesEveryCall && (await verdictOn("touch harmless", folder)) };
  };
}

describe.each([undefined, "error", "continue", "block"])("under the policy %s", (policy) => {
  const attempt = setUpBundle(policy);

  test.concurrent.for(Object.entries(BESIDE_A_DENY))(
    "a deny survives %s",
    async ([, fault], { expect }) => {
      const { denied, harmless } = await attempt(fault);
      expect(denied).toMatchObject({
        status: "blocked",
        reason: expect.stringMatching(reasonOf(fault)),
      });
      if (harmless) expect(harmless).toMatchObject(NO_OPINION);
    },
  );

  if (policy === "continue") {
    test.concurrent.for(Object.entries(BREAKAGES))(
      "%s is no opinion",
      async ([, fault], { expect }) => {
        expect((await attempt(fault)).denied).toMatchObject(NO_OPINION);
      },
    );
  }

  if (policy === undefined) {
    test.concurrent.for(Object.entries(BREAKAGES))("%s denies", async ([, fault], { expect }) => {
      expect((await attempt(fault)).denied.status).toBe("blocked");
    });
  }

  if (policy === "block") {
    test.concurrent.for(Object.entries({ ...BREAKAGES, ...DEATHS }))(
      "%s denies, and says why",
      async ([, fault], { expect }) => {
        const { denied, harmless } = await attempt(fault);
        expect(denied.status).toBe("blocked");
        expect(denied.reason).toContain("guard.ts");
        expect(denied.reason).toMatch(fault.reason);
        if (harmless) expect(harmless.status).toBe("blocked");
      },
    );
  }
});
