import { shell } from "@codex-kit/testing";
import { runTurn } from "@codex-kit/testing/driver";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { guardSource, testProject } from "@codex-kit/tools/test-support";
import { expect, test } from "vitest";

const BLOCK = '{ matcher: "Bash", unexpectedError: "block" }';

test.each(CODEX_VERSIONS)(
  "under Codex %s, the trusted guard goes on working when the model checks out an older build",
  async (version) => {
    const project = await testProject({}, { version });
    async function commitBuild(reason) {
      project.write({ "src/guard.ts": guardSource(BLOCK, reason) });
      const { stdout } = await project.build();
      project.git("add", "--all");
      project.git("commit", "--message", reason);
      return /\.codex\/bin\/\S+\.mjs/.exec(stdout)[0];
    }
    await commitBuild("Older.");
    project.git("branch", "older");
    const bundle = await commitBuild("Trusted.");
    await project.trust();

    const lines = [
      "git checkout older",
      `test -f ${bundle} || touch ../bundle-was-gone`,
      "touch denied",
      "git checkout -",
    ];
    project.sandbox.model.play(lines.map((line) => shell(line, { login: false })));
    const { hooks } = await runTurn(await project.sandbox.appServer(), project.path());

    expect(hooks.map(({ status, reason }) => reason ?? status)).toEqual([
      "completed",
      "completed",
      "Trusted.",
      "completed",
    ]);
    expect(["../bundle-was-gone", "denied", bundle].map((path) => project.has(path))).toEqual([
      true,
      false,
      true,
    ]);
    expect(project.git("status", "--porcelain")).toBe("");
  },
);
