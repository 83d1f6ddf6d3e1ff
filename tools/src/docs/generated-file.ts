import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../paths.js";

export const IS_CHECK: boolean = process.argv.includes("--check");

/** Writes a file of the repository. With --check, it fails the run instead if the file differs. */
export function writeGenerated(path: string, text: string, script: string): void {
  const file = join(ROOT, path);
  if (existsSync(file) && readFileSync(file, "utf8") === text) return;
  if (IS_CHECK) {
    console.error(`${path} is stale. Run \`npm run ${script}\`.`);
    process.exitCode = 1;
    return;
  }
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
