import { chmodSync } from "node:fs";
import { AppServer } from "@codex-kit/protocol/internal";
import { NEWEST } from "@codex-kit/tools/codex";
import { testProject } from "@codex-kit/tools/test-support";
import { expect, test } from "vitest";

test("the client skips the lines of a script that wraps Codex", async () => {
  const project = await testProject({}, { version: NEWEST });
  const script = [
    "#!/bin/sh",
    "echo Starting",
    "echo '{profile: work}'",
    `exec '${project.codex}' "$@"`,
  ];
  project.write({ wrapper: script.join("\n") });
  chmodSync(project.path("wrapper"), 0o755);

  const cwd = project.path();
  const server = await AppServer.start({
    codex: project.path("wrapper"),
    cwd,
    env: project.sandbox.env,
  });
  const listing = await server.listHooks(cwd).finally(() => server.close());
  expect(listing).toMatchObject({ hooks: [], errors: [] });
});
