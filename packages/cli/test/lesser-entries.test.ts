import { expect, test } from "vitest";
import { testProject } from "./support.js";

test("a guard's lesser entries hold neither the analysis nor the rules", async () => {
  const project = await testProject({
    "src/guard.ts": `import { guard, recommended } from "@codex-kit/guards";
      export default guard(recommended());`,
  });
  await project.build();
  // A type of node in the Bash parser, a field of every analysis, and words of the deny.
  const marks = ["CommandExpansion", "hasHarmlessSyntax", "Do not work around"];
  const marksIn = (name) =>
    marks.filter((mark) => project.read(`.codex/bin/${name}`).includes(mark));
  expect(["guard.mjs", "guard.output.mjs", "guard.reply.mjs"].map(marksIn)).toEqual([
    marks,
    [],
    [],
  ]);
});
