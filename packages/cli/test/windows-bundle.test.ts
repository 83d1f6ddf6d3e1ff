// The bundle only parses the command. Windows is imitated by the platform's name alone.
import { bashInput } from "@codex-kit/testing";
import { expect, test } from "vitest";
import { testProject } from "./support.js";

const AS_WINDOWS = "data:text/javascript,Object.defineProperty(process,'platform',{value:'win32'})";

test("one bundle reads PowerShell on Windows, and Bash elsewhere", async () => {
  const project = await testProject({
    "src/guard.ts": `import { guard, recommended } from "@codex-kit/guards";
      export default guard(recommended());`,
  });
  await project.build("--stable-names");
  const input = JSON.stringify(bashInput(String.raw`ri -Recurse C:\Windows`));
  const run = (...flags) =>
    project.run(process.execPath, [...flags, ".codex/bin/guard.mjs"], { input });

  const onWindows = await run("--import", AS_WINDOWS);
  expect(onWindows.stdout, onWindows.stderr).toContain('"permissionDecision":"deny"');
  expect(onWindows.stdout).toContain("a system folder");
  const elsewhere = await run();
  expect(elsewhere.status).toBe(0);
  expect(elsewhere.stdout).not.toContain("deny");
});
