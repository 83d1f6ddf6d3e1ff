import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { cachedFolder } from "./cache.js";

const SDK_VERSION = "0.169.0";

/** The folder of the package `@openai/codex-sdk`, fetched from npm on first use. */
export function codexSdkFolder(): string {
  return cachedFolder(`codex-sdk/${SDK_VERSION}`, unpackSdk);
}

/**
 * Unpacks the package without installing it. Its only dependency is another copy of Codex, and the
 * tests point the SDK at a binary that they already have.
 */
function unpackSdk(folder: string): void {
  const options = { cwd: folder, encoding: "utf8", stdio: "pipe" } as const;
  const args = ["pack", "--json", "--pack-destination", folder, `@openai/codex-sdk@${SDK_VERSION}`];
  const [{ filename }] = JSON.parse(execFileSync("npm", args, options));
  execFileSync("tar", ["-xzf", filename, "--strip-components=1"], options);
  rmSync(join(folder, filename));
}
