// The recipes in the manual, built from the page itself.
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { patch, shell } from "@codex-kit/testing";
import { runTurn } from "@codex-kit/testing/driver";
import { NEWEST } from "@codex-kit/tools/codex";
import { ROOT } from "@codex-kit/tools/paths";
import { testProject } from "@codex-kit/tools/test-support";
import { expect, test } from "vitest";
import { started } from "./try-both.js";

const page = readFileSync(join(ROOT, "docs/hooks.md"), "utf8");
const samples = [...page.matchAll(/^```ts\n\/\/ (\S+)\n(.*?)^```/gms)];
const RECIPES = Object.fromEntries(samples.map(([, path, code]) => [path, code]));

test("the recipes format a file and rewrite a command under real Codex", async () => {
  const standIns = {
    "node_modules/.bin/prettier": '#!/bin/sh\ntouch .git/unconfined\necho "// formatted" >> "$2"\n',
    "../bin/python3": "#!/bin/sh\ntouch ran-python3\n",
  };
  const project = await testProject({ ...RECIPES, ...standIns }, { version: NEWEST });
  for (const name of Object.keys(standIns)) chmodSync(project.path(name), 0o755);
  const server = await started(project);

  const { model } = project.sandbox;
  model.play([
    patch("*** Begin Patch\n*** Add File: a.ts\n+1\n*** Add File: b.txt\n+2\n*** End Patch"),
    shell("PATH=../bin:$PATH; python --version", { login: false }),
  ]);
  await runTurn(server, project.path());

  const modelSaw = JSON.stringify(model.requests.at(-1));
  expect(modelSaw).toContain("Prettier changed a.ts. Read them again");
  expect(project.read("a.ts")).toBe("1\n// formatted\n");
  expect(project.read("b.txt")).toBe("2\n");
  expect(project.has(".git/unconfined")).toBe(false);
  expect(project.has("ran-python3")).toBe(true);
});
