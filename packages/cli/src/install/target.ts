import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { codexHome } from "@codex-kit/protocol/node";
import { type Diagnostic, diagnostic } from "../diagnostics/diagnostic.js";
import { findUp, portablePath, realPathOf } from "../files.js";
import { findCheckout } from "../git.js";

/** The shell text for each folder that a command can start from. */
export const ANCHORS = {
  plugin: "${PLUGIN_ROOT}",
  checkout: "$(git rev-parse --show-toplevel)",
  mainCheckout: "$(git rev-parse --path-format=absolute --git-common-dir)/..",
} as const;

export interface TargetOptions {
  /** The hooks.json, absolute. */
  output: string;
  pluginRoot?: boolean;
  worktrees?: boolean;
}

/** Where a build goes, and how its commands find the bundles. */
export interface Target {
  mode: "plugin" | "codex-local" | "absolute";
  hooksPath: string;
  bundleFolder: string;
  /** Unset in absolute mode. */
  anchor?: { text: string; folder: string };
  warnings: Diagnostic[];
}

export function resolveTarget({ output: hooksPath, pluginRoot, worktrees }: TargetOptions): Target {
  const folder = dirname(hooksPath);
  const isUserFolder = [codexHome(), join(homedir(), ".codex")]
    .map(realPathOf)
    .includes(realPathOf(folder));
  const isCodexFolder = isUserFolder || basename(folder) === ".codex";
  // A plugin's own repository can have project hooks too, and Codex sets no PLUGIN_ROOT for those.
  const marked = pluginRoot || !isCodexFolder ? findUp(folder, ".codex-plugin") : undefined;
  if (marked || pluginRoot) {
    const anchor = {
      text: ANCHORS.plugin,
      folder: marked ?? (basename(folder) === "hooks" ? dirname(folder) : folder),
    };
    return { mode: "plugin", hooksPath, bundleFolder: folder, anchor, warnings: [] };
  }

  const isLoaded = isCodexFolder && basename(hooksPath) === "hooks.json";
  const warnings = isLoaded ? [] : [diagnostic("file-not-loaded", hooksPath, {})];
  // The user's hooks run in every repository, so git's root says nothing of where they are.
  const checkout = isUserFolder ? undefined : findCheckout(folder);
  if (!checkout || !portablePath(checkout.root, folder).split("/").includes(".codex")) {
    return {
      mode: "absolute",
      hooksPath,
      bundleFolder: isCodexFolder ? join(folder, "bin") : folder,
      warnings,
    };
  }
  const { root, mainRoot } = checkout;
  if (worktrees && !mainRoot) warnings.push(diagnostic("worktrees-not-possible", root, {}));
  if (mainRoot && mainRoot !== root)
    warnings.push(diagnostic("linked-worktree", root, { main: mainRoot }));
  const anchor = {
    text: worktrees && mainRoot ? ANCHORS.mainCheckout : ANCHORS.checkout,
    folder: root,
  };
  return { mode: "codex-local", hooksPath, bundleFolder: join(folder, "bin"), anchor, warnings };
}
