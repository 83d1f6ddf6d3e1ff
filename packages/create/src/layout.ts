import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { Choices } from "./choices.js";
import { ScaffoldError } from "./errors.js";
import { asWord, findUp, route } from "./paths.js";

/** Where the new project builds to. Paths are as its own scripts write them. */
export interface Layout {
  name: string;
  output: string;
  buildFlags: string;
  /** The folder in which Codex will be started, if the hooks belong to one. */
  codexFolder?: string;
  pluginFolder?: string;
}

export function layOut({ dir, target, output }: Choices): Layout {
  const name =
    basename(dir)
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? "codex-hooks";
  if (target === "plugin") {
    // In a folder of its own, since Codex copies all of a plugin.
    const hooksPath = output ?? join(dir, "plugin/hooks/hooks.json");
    const pluginFolder = route(dir, dirname(dirname(hooksPath)));
    if (!route(dir, hooksPath).match(/^(?!\.\.\/)(.+\/)?hooks\/hooks\.json$/)) {
      throw new ScaffoldError(
        "For a plugin, -o lies inside the new folder and ends in hooks/hooks.json.",
      );
    }
    return { name, output: route(dir, hooksPath), buildFlags: "--plugin-root", pluginFolder };
  }
  if (target === "user") {
    const hooksPath =
      output ?? resolve(process.env.CODEX_HOME || join(homedir(), ".codex"), "hooks.json");
    return { name, output: hooksPath.replaceAll(sep, "/"), buildFlags: "--stable-names" };
  }
  const hooksPath = output ?? join(findUp(dir, ".git") ?? dir, ".codex/hooks.json");
  const codexFolder =
    basename(dirname(hooksPath)) === ".codex" ? route(dir, dirname(dirname(hooksPath))) : undefined;
  return {
    name,
    output: route(dir, hooksPath),
    buildFlags: "--stable-names --worktrees",
    codexFolder,
  };
}

export function scriptsFor({
  output,
  buildFlags,
  codexFolder = ".",
}: Layout): Record<string, string> {
  const build = `codex-hooks -i "src/*.ts" -o ${asWord(output)} ${buildFlags}`;
  const where = codexFolder === "." ? "" : ` -C ${asWord(codexFolder)}`;
  return {
    build,
    dev: `${build} --watch`,
    doctor: `codex-kit doctor${where}`,
    trust: `codex-kit trust${where}`,
  };
}

/** What to run inside the new folder, in order. */
export function nextSteps({ name, pluginFolder }: Layout, packageManager: string): string[] {
  const run = (script: string): string => `${packageManager} run ${script}`;
  const install = pluginFolder
    ? ['codex plugin marketplace add "$PWD"', `codex plugin add ${name}@${name}`]
    : [];
  return [
    `${packageManager} install`,
    run("test"),
    run("build"),
    ...install,
    `${run("trust")}    # Codex skips a hook until you trust it`,
    `${run("doctor")}   # says whether the hooks will run`,
  ];
}
