import { basename, dirname, join, sep } from "node:path";
import {
  codexHome,
  DEFAULT_PLUGIN_HOOKS,
  gitRootOf,
  isInside,
  pluginNameFor,
} from "@codex-kit/protocol/internal";
import type { Choices } from "./choices.js";
import { ScaffoldError } from "./errors.js";
import { pathArgument, relativePath } from "./paths.js";

/** Where the new project builds to. Paths are as its own scripts write them. */
export interface Layout {
  name: string;
  output: string;
  buildFlags: string;
  /** The folder in which Codex will be started, if the hooks belong to one. */
  codexFolder?: string;
  pluginFolder?: string;
  /** The folder of the bundles from that of hooks.json, if they are meant to be committed. */
  bundleFolder?: "bin" | ".";
}

export function layOut({ dir, target, output }: Choices): Layout {
  const name = pluginNameFor(basename(dir)) ?? "codex-hooks";
  switch (target) {
    case "plugin":
      return pluginLayout(name, dir, output);
    case "user":
      return userLayout(name, output);
    case "project":
      return projectLayout(name, dir, output);
  }
}

function pluginLayout(name: string, dir: string, chosenOutput: string | undefined): Layout {
  // Codex copies all of a plugin, so it gets a folder apart from the sources and node_modules.
  const hooksPath = chosenOutput ?? join(dir, "plugin", DEFAULT_PLUGIN_HOOKS);
  const pluginRoot = dirname(dirname(hooksPath));
  const isLoaded = relativePath(pluginRoot, hooksPath) === DEFAULT_PLUGIN_HOOKS;
  if (!isLoaded || !isInside(pluginRoot, dir)) {
    throw new ScaffoldError(
      `For a plugin, -o lies inside the new folder and ends in ${DEFAULT_PLUGIN_HOOKS}.`,
    );
  }
  return {
    name,
    output: relativePath(dir, hooksPath),
    buildFlags: "--plugin-root",
    pluginFolder: relativePath(dir, pluginRoot),
    bundleFolder: ".",
  };
}

function userLayout(name: string, chosenOutput: string | undefined): Layout {
  const hooksPath = chosenOutput ?? join(codexHome(), "hooks.json");
  return { name, output: hooksPath.replaceAll(sep, "/"), buildFlags: "--pinned" };
}

function projectLayout(name: string, dir: string, chosenOutput: string | undefined): Layout {
  const hooksPath = chosenOutput ?? join(gitRootOf(dir) ?? dir, ".codex/hooks.json");
  const layout = {
    name,
    output: relativePath(dir, hooksPath),
    buildFlags: "--pinned",
  };
  const hooksFolder = dirname(hooksPath);
  if (basename(hooksFolder) !== ".codex") return layout;
  return { ...layout, codexFolder: relativePath(dir, dirname(hooksFolder)), bundleFolder: "bin" };
}

export function scriptsFor({
  output,
  buildFlags,
  codexFolder = ".",
}: Layout): Record<string, string> {
  const build = `codex-hooks -i "src/*.ts" -o ${pathArgument(output)} ${buildFlags}`;
  const folderFlag = codexFolder === "." ? "" : ` -C ${pathArgument(codexFolder)}`;
  return {
    build,
    dev: `${build} --watch`,
    doctor: `codex-kit doctor${folderFlag}`,
    trust: `codex-kit trust${folderFlag}`,
  };
}
