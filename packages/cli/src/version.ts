import { createRequire } from "node:module";

/** The version of codex-kit. */
export const VERSION: string = createRequire(import.meta.url)("../package.json").version;
