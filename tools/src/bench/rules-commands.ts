import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "../paths.js";

/** A command to judge. It is never run. */
export interface Sample {
  command: string;
  shell: "bash" | "powershell";
}

/** A line of the file that `CODEX_KIT_COMMANDS` names. */
interface RecordedCommand {
  command: string;
  cwd?: string | null;
  shell?: string;
}

function linesOf(path: string): string[] {
  const text = new TextDecoder().decode(readFileSync(path));
  return text.split(/\r?\n/).filter((line) => line.trim() !== "");
}

/** The model-labelled lines on which the rules are tested, without their comments and headings. */
export function ownSamples(name: "mistakes" | "ordinary"): Sample[] {
  const lines = linesOf(join(ROOT, "packages/guards/test/cases", `${name}.txt`));
  const commands = lines.filter((line) => !/^(#|\[[\w.-]+\]$)/.test(line));
  return commands.map((command) => ({ command, shell: "bash" }));
}

/** Reads JSON lines, and moves each command from the folder in which it was issued into `project`. */
export function recordedSamples(file: string, project: string): Sample[] {
  // npm runs a script in the package's root, and keeps the user's own folder in INIT_CWD.
  const path = resolve(process.env.INIT_CWD ?? ".", file);
  return linesOf(path).map((line) => {
    const { command, cwd, shell }: RecordedCommand = JSON.parse(line);
    if (typeof command !== "string") throw new Error(`A line of ${path} has no "command": ${line}`);
    if (shell === "powershell") return { command, shell };
    return { command: cwd ? command.replaceAll(cwd, project) : command, shell: "bash" };
  });
}
