// The commands that are left for the user to run inside the new folder.
import type { Layout } from "./layout.js";
import { pathArgument, relativePath } from "./paths.js";

/** Every step from a project that was just written to hooks that run. */
export function allSteps(layout: Layout, manager: string): string[] {
  return [
    `${manager} install`,
    `${manager} run test`,
    `${manager} run build`,
    ...trustSteps(layout, manager),
    `${manager} run doctor   # says whether the hooks will run`,
  ];
}

/** The steps from built hooks to hooks that run. */
export function trustSteps({ name, pluginFolder }: Layout, manager: string): string[] {
  const trust = `${manager} run trust    # Codex skips a hook until you trust it`;
  if (!pluginFolder) return [trust];
  return ['codex plugin marketplace add "$PWD"', `codex plugin add ${name}@${name}`, trust];
}

/** Indents the steps for a message, after a `cd` to the project if the user is elsewhere. */
export function listedFrom(cwd: string, dir: string, steps: string[]): string[] {
  const commands = dir === cwd ? steps : [`cd ${pathArgument(relativePath(cwd, dir))}`, ...steps];
  return commands.map((command) => `  ${command}`);
}
