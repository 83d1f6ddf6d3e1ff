import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));
export const CACHE: string = join(ROOT, ".cache");
export const FIXTURES: string = join(ROOT, "fixtures");
/** The built `codex-kit` program. */
export const CLI: string = join(ROOT, "packages/cli/dist/bin.js");
export const TEST_REPORTS: string = join(CACHE, "test-reports");
