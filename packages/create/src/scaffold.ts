import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { choose, type ScaffoldOptions } from "./choices.js";
import { chooseDependencies } from "./dependencies.js";
import { layOut, nextSteps } from "./layout.js";
import { asWord, route } from "./paths.js";
import { type Files, projectFiles } from "./project-files.js";

/** A new project. */
export interface Scaffolded {
  /** Absolute. */
  dir: string;
  /** Relative to `dir`. */
  files: string[];
  /** What was made and what to run next, for the user. */
  message: string;
}

/**
 * Writes a project of hooks with their tests. It installs nothing.
 *
 * @throws {ScaffoldError} On a bad option, a folder that is not empty or a cancelled prompt.
 */
export async function scaffold(options: ScaffoldOptions = {}): Promise<Scaffolded> {
  const cwd = options.cwd ?? process.cwd();
  const choices = await choose(options, cwd);
  const { dir, events } = choices;
  const layout = layOut(choices);
  const packageManager =
    /^(yarn|pnpm|bun)\//.exec(process.env.npm_config_user_agent ?? "")?.[1] ?? "npm";
  const dependencies = chooseDependencies(options.from && resolve(cwd, options.from));
  const files = projectFiles(events, layout, dependencies, packageManager);
  writeAllOrNothing(dir, files);

  const steps = [
    ...(dir === cwd ? [] : [`cd ${asWord(route(cwd, dir))}`]),
    ...nextSteps(layout, packageManager),
  ];
  const made = `Made ${route(cwd, dir)} with ${events.join(", ")}. It builds into ${route(cwd, resolve(dir, layout.output))}.`;
  const message = [made, "", "Next:", ...steps.map((step) => `  ${step}`)].map((line) =>
    line.replace(/\p{Cc}/gu, "?"),
  );
  return { dir, files: Object.keys(files).sort(), message: message.join("\n") };
}

function writeAllOrNothing(dir: string, files: Files): void {
  const made: string[] = [];
  try {
    for (const [name, content] of Object.entries(files)) {
      const path = join(dir, name);
      made.push(mkdirSync(dirname(path), { recursive: true }) ?? path);
      writeFileSync(path, content);
    }
  } catch (error) {
    for (const path of made) rmSync(path, { recursive: true, force: true });
    throw error;
  }
}
