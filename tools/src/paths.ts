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

export function bytesUnder(folder: string): number {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names
    .map((name) => lstatSync(join(folder, name)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
}
