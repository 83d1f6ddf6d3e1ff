import { existsSync, lstatSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A command that can write only in its working folder and in temporary ones, with no network. */
export function inSandbox(command: string[]): string[] {
  return [findCodex(), "sandbox", "-P", ":workspace", "--", ...command];
}

/** `codex` need not be on PATH, but a running Codex puts a link to itself there for its hooks. */
function findCodex(): string {
  for (const folder of process.env.PATH?.split(delimiter) ?? []) {
    if (existsSync(join(folder, "codex"))) break;
    const link = join(folder, "applypatch");
    if (existsSync(link) && lstatSync(link).isSymbolicLink()) return realpathSync(link);
  }
  return "codex";
}
