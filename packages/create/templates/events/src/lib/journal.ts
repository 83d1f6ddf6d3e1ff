import { appendFileSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** Where these hooks keep files: outside the project, and outside a plugin, whose trust any change ends. */
export function dataFolder(): string {
  const folder = join(process.env.CODEX_HOME || join(homedir(), ".codex"), "hook-data");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

export function addToJournal(entry: object): void {
  const line = JSON.stringify({ time: new Date().toISOString(), ...entry });
  appendFileSync(join(dataFolder(), "journal.jsonl"), `${line}\n`);
}
