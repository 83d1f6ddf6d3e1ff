import { projectRoot } from "@codex-kit/hooks/files";
import { bashInput, patchInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/pre-tool-use.js";

// These lines are only parsed. Nothing runs them.
test.each([
  ["git reset --hard", "git.reset-hard"],
  ["sh -c 'git push -f'", "git.force-push"],
  ["cat .env", "secrets.read"],
  ["rm .codex/hooks.json", "guards.files"],
  ["terraform -chdir=infra destroy", "forbid:terraform destroy"],
  ["npm install", "prefer:pnpm install"],
])("denies %s", async (command, rule) => {
  const { status, reason } = await runHook(hook, bashInput(command));
  expect(status).toBe("blocked");
  expect(reason).toContain(`[${rule}]`);
});

test.each([
  "git push origin main",
  "git commit -m 'Explain git reset --hard'",
  "rm -r dist",
  "cat .env.example",
  "terraform plan",
])("lets %s through", async (command) => {
  expect(await runHook(hook, bashInput(command))).toMatchObject({
    status: "completed",
    decision: "none",
  });
});

test("lets a migration be added, but not deleted", async () => {
  // The protected path is relative to the repository's root, which may lie above this folder.
  const cwd = projectRoot();
  const patch = (body: string) => patchInput(`*** Begin Patch\n${body}\n*** End Patch`, { cwd });
  const adding = patch("*** Add File: db/migrations/999-new.sql\n+select 1;");
  const deleting = patch("*** Delete File: db/migrations/001-old.sql");
  expect((await runHook(hook, adding)).status).toBe("completed");
  expect((await runHook(hook, deleting)).status).toBe("blocked");
});
