import { appendFileSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/**
 * The folder in which these hooks keep files. It lies outside the project, and outside a plugin,
 * because any change to a plugin's files ends its trust.
 */
export function dataFolder(): string {
  const codexHome = process.env.CODEX_HOME || join(homedir(), ".codex");
  const folder = join(codexHome, "hook-data");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

export function addToJournal(entry: object): void {
  const line = JSON.stringify({ time: new Date().toISOString(), ...entry });
  appendFileSync(join(dataFolder(), "journal.jsonl"), `${line}\n`);
}
