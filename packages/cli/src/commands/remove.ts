import { basename, dirname, join, resolve } from "node:path";
import { bundleStem } from "../compile/sources.js";
import { UserError } from "../errors.js";
import { ancestors, isFile } from "../files.js";
import { install } from "../install/apply.js";
import { bundleFolderOf, manifestPathFor, readManifest } from "../install/manifest.js";
import { resolveTarget } from "../install/target.js";
import { count, print, shortPath, table } from "../terminal.js";

export interface RemoveOptions {
  cwd: string;
  /** Paths of sources, or their names. */
  sources: string[];
  all?: boolean;
  output?: string;
  purge?: boolean;
}

export async function remove({ cwd, sources, all, output, purge }: RemoveOptions): Promise<void> {
  const hooksPath = output ? resolve(cwd, output) : nearestProjectHooks(cwd);
  const manifest = readManifest(hooksPath);
  if (!manifest)
    throw new UserError(
      `codex-kit has built nothing into ${hooksPath}. Name the hooks.json with -o.`,
    );
  const ours = manifest.hooks.map(({ source }) => resolve(dirname(hooksPath), source));
  const listing = table(ours.map((source) => [shortPath(source, cwd)])).join("\n");
  if (!all && sources.length === 0)
    throw new UserError(`Name the hooks to remove, or pass --all. Ours are:\n${listing}`);
  const named = sources.map((name) => {
    const source = ours.find(
      (path) => path === resolve(cwd, name) || [basename(path), bundleStem(path)].includes(name),
    );
    if (!source)
      throw new UserError(
        `${name} is not one of our hooks in ${shortPath(hooksPath, cwd)}. Ours are:\n${listing}`,
      );
    return source;
  });

  const target = {
    ...resolveTarget({ output: hooksPath }),
    bundleFolder: bundleFolderOf(hooksPath, manifest),
  };
  const { removed } = await install({
    target,
    hooks: [],
    purge,
    shouldRemove: (source) => all || named.includes(source),
  });
  print(
    `Removed ${count(removed.length, "hook")} from ${shortPath(hooksPath, cwd)}. No other hook moved.`,
  );
  print(...table(removed.map(({ event, source }) => [event, basename(source)])));
  if (!purge && removed.length > 0)
    print("Their bundles stay, since a running Codex still calls them. --purge deletes them.");
}

/** Never the user's own hooks, which take an explicit -o. */
function nearestProjectHooks(cwd: string): string {
  const candidates = ancestors(cwd).map((folder) => join(folder, ".codex/hooks.json"));
  const found = candidates.findIndex((path) => isFile(manifestPathFor(path)));
  const isInProject =
    found > 0 && resolveTarget({ output: candidates[found] as string }).mode === "codex-local";
  return candidates[isInProject ? found : 0] as string;
}
