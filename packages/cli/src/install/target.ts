import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import {
  ancestors,
  codexHome,
  isPluginRoot,
  realPathOf,
  shellWord,
} from "@codex-kit/protocol/internal";
import { type Diagnostic, diagnostic } from "../diagnostics/diagnostic.js";
import { portablePath } from "../files.js";
import { type Checkout, findCheckout } from "../git.js";
import { checkPluginManifest } from "./plugin.js";

/** The shell text for each folder that a command can start from. */
export const ANCHORS = {
  plugin: "${PLUGIN_ROOT}",
  checkout: "$(git rev-parse --show-toplevel)",
  mainCheckout: "$(git rev-parse --path-format=absolute --git-common-dir)/..",
} as const;

/** Codex runs the hooks of this folder for every user, and with no trust step. */
const MANAGED_FOLDER = "/etc/codex";

export interface TargetOptions {
  /** The hooks.json, absolute. */
  output: string;
  pluginRoot?: boolean;
  worktrees?: boolean;
}

/** Where a build goes, and how its commands find the bundles. */
export interface Target {
  mode: "plugin" | "codex-local" | "absolute";
  /** Whose hooks Codex takes the file for. It runs a plugin from a copy of its own, so that is "none". */
  scope: "project" | "user" | "managed" | "none";
  hooksPath: string;
  bundleFolder: string;
  /** The folder that commands start from, and their text for it. It is unset in absolute mode. */
  anchor?: { text: string; folder: string };
  warnings: Diagnostic[];
}

/** Whether this is a Codex home, whose hooks run in every project. */
export function isUserFolder(folder: string): boolean {
  const homes = [codexHome(), join(homedir(), ".codex")];
  return homes.map(realPathOf).includes(realPathOf(folder));
}

export function resolveTarget({ output: hooksPath, pluginRoot, worktrees }: TargetOptions): Target {
  const folder = dirname(hooksPath);
  const isUsers = isUserFolder(folder);
  const isManaged = realPathOf(folder) === realPathOf(MANAGED_FOLDER);
  const isCodexFolder = isUsers || isManaged || basename(folder) === ".codex";

  // A plugin's own repository can have project hooks too, and Codex sets no PLUGIN_ROOT for those.
  if (pluginRoot || !isCodexFolder) {
    const existingRoot = ancestors(folder).find(isPluginRoot);
    if (existingRoot) return pluginTarget(hooksPath, existingRoot);
  }
  if (pluginRoot) {
    return pluginTarget(hooksPath, basename(folder) === "hooks" ? dirname(folder) : folder);
  }

  const isLoaded = isCodexFolder && basename(hooksPath) === "hooks.json";
  const warnings = isLoaded ? [] : [diagnostic("file-not-loaded", hooksPath, {})];

  let scope: Target["scope"] = isLoaded ? "project" : "none";
  if (isLoaded && isUsers) scope = "user";
  if (isLoaded && isManaged) scope = "managed";

  // The user's hooks run in every repository, so git's root says nothing of where they are.
  const checkout = isUsers ? undefined : findCheckout(folder);
  if (checkout && portablePath(checkout.root, folder).split("/").includes(".codex")) {
    const target = checkoutTarget(hooksPath, checkout, worktrees);
    return { ...target, scope, warnings: [...warnings, ...target.warnings] };
  }
  const bundleFolder = isCodexFolder ? join(folder, "bin") : folder;
  return { mode: "absolute", scope, hooksPath, bundleFolder, warnings };
}

function pluginTarget(hooksPath: string, root: string): Target {
  return {
    mode: "plugin",
    scope: "none",
    hooksPath,
    bundleFolder: dirname(hooksPath),
    anchor: { text: ANCHORS.plugin, folder: root },
    warnings: checkPluginManifest(root, hooksPath),
  };
}

/** Where the main checkout has no files, a link gives Codex the hooks of one worktree. */
export function linkAdvice(root: string, mainRoot: string): string {
  const [own, loaded] = [root, mainRoot].map((folder) => shellWord(join(folder, ".codex")));
  return `Run \`ln -s ${own} ${loaded}\`, and then \`codex-kit trust\`.`;
}

/** Whether Codex, which looks in the main checkout, finds this file of the checkout at `root`. */
function isSeenFrom(mainRoot: string, root: string, hooksPath: string): boolean {
  return realPathOf(join(mainRoot, portablePath(root, hooksPath))) === realPathOf(hooksPath);
}

function checkoutTarget(
  hooksPath: string,
  checkout: Checkout,
  worktrees = false,
): Omit<Target, "scope"> {
  const { root, mainRoot } = checkout;
  const warnings: Diagnostic[] = [];
  if (worktrees && !mainRoot) warnings.push(diagnostic("worktrees-not-possible", root, {}));
  if (mainRoot && !isSeenFrom(mainRoot, root, hooksPath)) {
    const fix = checkout.isMainBare ? linkAdvice(root, mainRoot) : "Build in the main checkout.";
    warnings.push(diagnostic("linked-worktree", root, { main: mainRoot, fix }));
  }
  const text = worktrees && mainRoot ? ANCHORS.mainCheckout : ANCHORS.checkout;
  return {
    mode: "codex-local",
    hooksPath,
    bundleFolder: join(dirname(hooksPath), "bin"),
    anchor: { text, folder: root },
    warnings,
  };
}
