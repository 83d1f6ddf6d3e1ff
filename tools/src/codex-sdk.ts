import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { CACHE } from "./paths.js";

const SDK_VERSION = "0.169.0";

/** The folder of the package `@openai/codex-sdk`, fetched from npm on first use. */
export function codexSdkFolder(): string {
  const folder = join(CACHE, "codex-sdk", SDK_VERSION);
  if (!existsSync(folder)) fetchSdk(folder);
  return folder;
}

/**
 * Unpacks the package without installing it. Its only dependency is another copy of Codex, and the
 * tests point the SDK at a binary that they already have.
 */
function fetchSdk(folder: string): void {
  mkdirSync(dirname(folder), { recursive: true });
  // The folder is renamed into place when it is whole, since test files run in parallel.
  const staging = mkdtempSync(`${folder}-`);
  const options = { cwd: staging, encoding: "utf8", stdio: "pipe" } as const;
  try {
    const packed = execFileSync(
      "npm",
      ["pack", "--json", "--pack-destination", staging, `@openai/codex-sdk@${SDK_VERSION}`],
      options,
    );
    const [{ filename }] = JSON.parse(packed);
    execFileSync("tar", ["-xzf", filename], options);
    renameSync(join(staging, "package"), folder);
  } catch (cause) {
    if (existsSync(folder)) return;
    throw new Error(`Could not fetch the Codex SDK ${SDK_VERSION} from npm: ${cause}`, { cause });
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
