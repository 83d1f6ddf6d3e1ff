import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));
export const CACHE: string = join(ROOT, ".cache");
export const FIXTURES: string = join(ROOT, "fixtures");
/** The folder of each published package, from the root. */
export const PACKAGES: string[] = readdirSync(join(ROOT, "packages")).map(
  (name) => `packages/${name}`,
);
/** The built `codex-kit` program. */
export const CLI: string = join(ROOT, "packages/cli/dist/bin.js");
export const TEST_REPORTS: string = join(CACHE, "test-reports");

/** The sum of the sizes of the files in a folder, at any depth. Links do not count. */
export function bytesUnder(folder: string): number {
  let bytes = 0;
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const stats = lstatSync(join(folder, name));
    if (stats.isFile()) bytes += stats.size;
  }
  return bytes;
}
