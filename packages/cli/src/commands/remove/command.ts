import { basename, join, resolve } from "node:path";
import { inRealFolder } from "@codex-kit/protocol/internal";
import { bundleStem } from "../../compile/sources.js";
import { UserError } from "../../errors.js";
import { install } from "../../install/apply.js";
import { nearestProjectOutput } from "../../install/last-build.js";
import { bundleFolderOf, recordedPath } from "../../install/manifest.js";
import { readStoredManifest } from "../../install/stored-state.js";
import { resolveTarget } from "../../install/target.js";
import { describeServerChange } from "../../resident/wording.js";
import { print } from "../../terminal.js";
import { table } from "../../text/layout.js";
import { count, shortPath } from "../../text/phrases.js";

export interface RemoveOptions {
  cwd: string;
  /** Paths of sources, or their names. */
  sources: string[];
  all?: boolean;
  output?: string;
  purge?: boolean;
}

export async function remove({ cwd, sources, all, output, purge }: RemoveOptions): Promise<void> {
  const hooksPath = chooseHooksFile(output, cwd);
  const shownPath = shortPath(hooksPath, cwd);
  const { manifest } = readStoredManifest(hooksPath);
  if (!manifest) {
    throw new UserError(
      `codex-kit has built nothing into ${hooksPath}. Name the hooks.json with -o.`,
    );
  }

  const ours = manifest.hooks.map(({ source }) => recordedPath(hooksPath, source));
  const listing = table(ours.map((source) => [shortPath(source, cwd)])).join("\n");
  if (!all && sources.length === 0) {
    throw new UserError(`Name the hooks to remove, or pass --all. Ours are:\n${listing}`);
  }
  const named = sources.map((name) => {
    const source = ours.find((path) => isNamed(path, name, cwd));
    if (source) return source;
    throw new UserError(`${name} is not one of our hooks in ${shownPath}. Ours are:\n${listing}`);
  });

  const bundleFolder = bundleFolderOf(hooksPath, manifest);
  const { removed, serverChange } = await install({
    target: { ...resolveTarget({ output: hooksPath }), bundleFolder },
    hooks: [],
    purge,
    shouldRemove: (source) => all || named.includes(source),
  });

  print(`Removed ${count(removed.length, "hook")} from ${shownPath}. No other hook moved.`);
  print(...table(removed.map(({ event, source }) => [event, basename(source)])));
  print(...describeServerChange(serverChange, cwd));
  if (!purge && removed.length > 0) {
    print("Their bundles stay, since a running Codex still calls them. --purge deletes them.");
  }
}

function chooseHooksFile(output: string | undefined, cwd: string): string {
  if (output) return resolve(cwd, output);
  return nearestProjectOutput(cwd) ?? join(cwd, ".codex/hooks.json");
}

/** A source can be named by its path, by its file name, or by that name without its extension. */
function isNamed(source: string, name: string, cwd: string): boolean {
  if (source === inRealFolder(resolve(cwd, name))) return true;
  return name === basename(source) || name === bundleStem(source);
}
