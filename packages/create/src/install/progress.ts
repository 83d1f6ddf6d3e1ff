// The note that --install keeps in the new folder until its last step has passed. It lets the same
// command go on after a failure, in a folder that is no longer empty.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Choices, parseFlags } from "../choices.js";
import { jsonText, readData } from "../data-file.js";
import { ScaffoldError } from "../errors.js";
import { relativePath } from "../paths.js";

export const PROGRESS_FILE = ".create-codex-hooks.json";

/** The choices, as flags typed in the new folder would give them, and how far the install got. */
interface Progress {
  hooks: string;
  target: string;
  output?: string;
  /** The hash of package.json when the dependencies were installed. */
  installed?: string;
}

export function newProgress({ dir, events, target, output }: Choices): string {
  const progress: Progress = {
    hooks: events.join(),
    target,
    output: output && relativePath(dir, output),
  };
  return jsonText(progress);
}

/** The choices of an unfinished install in this folder, if there is one. Flags must agree with them. */
export function unfinishedChoices(dir: string, given: Partial<Choices>): Choices | undefined {
  const path = join(dir, PROGRESS_FILE);
  if (!existsSync(path)) return undefined;
  const { hooks, target, output } = readData<Progress>(path);
  const earlier = parseFlags({ hooks, target, output }, dir);
  if (!earlier.events || !earlier.target) {
    throw new ScaffoldError(`${path} is damaged. Delete ${dir}, and run the command again.`);
  }
  for (const choice of ["events", "target", "output"] as const) {
    if (given[choice] === undefined || String(given[choice]) === String(earlier[choice])) continue;
    throw new ScaffoldError(
      `${dir} holds an unfinished project with other choices (${choice}: ${earlier[choice] ?? "the default"}). Repeat those to go on, or delete the folder.`,
    );
  }
  return { dir, events: earlier.events, target: earlier.target, output: earlier.output };
}

/** Whether an earlier run installed the dependencies that package.json lists now. */
export function wasInstalled(dir: string): boolean {
  return readData<Progress>(join(dir, PROGRESS_FILE)).installed === manifestHash(dir);
}

export function noteInstalled(dir: string): void {
  const path = join(dir, PROGRESS_FILE);
  writeFileSync(path, jsonText({ ...readData<Progress>(path), installed: manifestHash(dir) }));
}

export function noteFinished(dir: string): void {
  rmSync(join(dir, PROGRESS_FILE), { force: true });
}

function manifestHash(dir: string): string {
  const manifest = readFileSync(join(dir, "package.json"));
  return createHash("sha256").update(manifest).digest("hex");
}
