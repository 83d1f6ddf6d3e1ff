import { readdirSync } from "node:fs";
import { join } from "node:path";
import { TESTED_CLI_VERSIONS } from "@codex-kit/protocol";
import { cachedPackage } from "./cache.js";

export const OLDEST: string = TESTED_CLI_VERSIONS.min;
export const NEWEST: string = TESTED_CLI_VERSIONS.max;
export const PINNED_VERSIONS: string[] = [OLDEST, NEWEST];

/** The versions that tests drive. The full tier, or `CODEX_KIT_VERSIONS=0.160.1,0.180.0`, names others. */
export const CODEX_VERSIONS: string[] = process.env.CODEX_KIT_VERSIONS?.split(",") ?? [NEWEST];

const NATIVE_BINARY = /vendor\/[^/]+\/bin\/codex$/;

/** The native binary of a Codex version, installed from npm on first use. */
export function codexBinary(version: string): string {
  const modules = cachedPackage(`codex/${version}`, `@openai/codex@${version}`);
  const scope = join(modules, "@openai");
  const paths = readdirSync(scope, { recursive: true, encoding: "utf8" });
  const binary = paths.find((path) => NATIVE_BINARY.test(path));
  if (!binary) throw new Error(`Codex ${version} has no binary for this platform in ${scope}.`);
  return join(scope, binary);
}
