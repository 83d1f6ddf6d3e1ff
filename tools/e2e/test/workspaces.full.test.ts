// The installs that tarballs.full.test.ts leaves out.
import { rmSync } from "node:fs";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { beforeAll, test, vi } from "vitest";
import { expectGuardedAfterOneCommand } from "./one-command.js";
import { packAll } from "./outside.js";

vi.setConfig({ testTimeout: 600_000 });
let packs = "";

beforeAll(async () => {
  packs = await packAll();
  return () => rmSync(packs, { recursive: true });
});

const CASES = [
  ["npm", "member"],
  ["npm", "outside"],
  ["pnpm", "plain"],
  ["pnpm", "outside"],
  ["yarn", "plain"],
  ["yarn", "member"],
  ["yarn with Plug'n'Play", "member"],
  ["yarn with Plug'n'Play", "outside"],
  ["yarn 1", "member"],
  ["yarn 1", "outside"],
];

for (const [index, [manager, place]] of CASES.entries()) {
  const version = CODEX_VERSIONS[index % CODEX_VERSIONS.length];
  test(`under ${manager} (${place}), one command ends in a deny by Codex ${version}`, async () => {
    await expectGuardedAfterOneCommand({ manager, place, version, packs, checks: ["test"] });
  });
}
