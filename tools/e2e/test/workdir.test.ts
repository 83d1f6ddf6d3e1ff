import { shell } from "@codex-kit/testing";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { testProject } from "@codex-kit/tools/test-support";
import { expect, test } from "vitest";

const GUARD = `import { guard, protect } from "@codex-kit/guards";
export default guard([protect(["sub/kept*", "top"])]);`;

test.each(CODEX_VERSIONS)("under Codex %s, a command is judged in its workdir", async (version) => {
  const project = await testProject({ "src/guard.ts": GUARD, "sub/a.txt": "" }, { version });
  await project.build();
  await project.trust();
  const inFolder = (workdir, command) => shell(command, { workdir, login: false });
  await project.exec([
    inFolder("sub", "touch kept-1"),
    inFolder(project.path("sub"), "touch kept-2"),
    inFolder("sub", `touch kept-3 # ${'"é"'.repeat(20_000)}`),
    inFolder("sub", "touch top"),
    inFolder(".", "touch kept-4"),
  ]);

  const names = ["sub/kept-1", "sub/kept-2", "sub/kept-3", "sub/top", "kept-4"];
  expect(names.filter((name) => project.has(name))).toEqual(["sub/top", "kept-4"]);
  const { stdout } = await project.cli(["replay", "src/guard.ts", "--json"]);
  expect(JSON.parse(stdout).denied).toHaveLength(3);
});
