import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { CACHE } from "./paths.js";

export const OLDEST = "0.145.0";
export const NEWEST = "0.177.3";
export const PINNED_VERSIONS: string[] = [OLDEST, NEWEST];

/** The versions that tests drive. `CODEX_KIT_VERSIONS=0.160.1,0.180.0` tries others. */
export const CODEX_VERSIONS: string[] =
  process.env.CODEX_KIT_VERSIONS?.split(",") ?? PINNED_VERSIONS;

/** The native binary of a Codex version, installed from npm on first use. */
export function codexBinary(version: string): string {
  const folder = join(CACHE, "codex", version);
  if (!existsSync(folder)) install(version, folder);
  const scope = join(folder, "node_modules/@openai");
  const binary = readdirSync(scope, { recursive: true, encoding: "utf8" }).find((path) =>
    /vendor\/[^/]+\/bin\/codex$/.test(path),
  );
  if (!binary) throw new Error(`Codex ${version} has no binary for this platform in ${scope}.`);
  return join(scope, binary);
}

function install(version: string, folder: string): void {
  mkdirSync(join(CACHE, "codex"), { recursive: true });
  // Renamed into place when whole, so that parallel test files never see half an install.
  const staging = mkdtempSync(`${folder}-`);
  try {
    writeFileSync(join(staging, "package.json"), "{}");
    const args = [
      "install",
      "--prefix",
      staging,
      "--no-audit",
      "--no-fund",
      `@openai/codex@${version}`,
    ];
    execFileSync("npm", args, { cwd: staging, stdio: "pipe" });
    renameSync(staging, folder);
  } catch (cause) {
    if (!existsSync(folder))
      throw new Error(`Could not install Codex ${version} from npm: ${cause}`, { cause });
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
