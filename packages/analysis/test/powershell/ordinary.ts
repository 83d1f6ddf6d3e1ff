import { readFileSync } from "node:fs";

/** The commands of ordinary.txt, without its heading. */
export const ORDINARY = readFileSync(new URL("ordinary.txt", import.meta.url), "utf8")
  .trim()
  .split(/\r?\n\r?\n/)
  .slice(1);
