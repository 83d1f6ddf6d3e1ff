import { basename, join, resolve } from "node:path";
import { codexHome, inRealFolder } from "@codex-kit/protocol/internal";
import { bundleStem } from "../../compile/sources.js";
import { isInToolCall, toolCallError } from "../../confirm.js";
import { UserError } from "../../errors.js";
import { portablePath } from "../../files.js";
import { install } from "../../install/apply.js";
import { findLastOutput } from "../../install/last-build.js";
import { bundleFolderOf, type HookRecord, recordedPath } from "../../install/manifest.js";
import { readStoredManifest } from "../../install/stored-state.js";
import { resolveTarget, type Target } from "../../install/target.js";
import { deleteCopy } from "../../pinned/pin.js";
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
  user?: boolean;
  purge?: boolean;
}

/** Takes out entries and pinned copies, and with `purge` bundles too. It never deletes a source. */
export async function remove(options: RemoveOptions): Promise<void> {
  const { cwd, sources, all, purge } = options;
  if (isInToolCall()) throw toolCallError("Removing hooks");
  const hooksPath = await chooseHooksFile(options);
  const shownPath = shortPath(hooksPath, cwd);
  const { manifest } = readStoredManifest(hooksPath);
  if (!manifest) {
    throw new UserError(
      `codex-kit has built nothing into ${hooksPath}. Name the hooks.json with -o.`,
    );
  }

  const ours = [...new Set(manifest.hooks.map(({ source }) => recordedPath(hooksPath, source)))];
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
  const target = { ...resolveTarget({ output: hooksPath }), bundleFolder };
  const { removed, records, serverChange } = await install({
    target,
    hooks: [],
    purge,
    shouldRemove: (source) => all || named.includes(source),
  });
  deleteCopies(purge ? [...removed, ...manifest.retired] : removed, records, target);

  print(`Removed ${count(removed.length, "hook")} from ${shownPath}. No other hook moved.`);
  print(...table(removed.map(({ event, source }) => [event, basename(source)])));
  print(...describeServerChange(serverChange, cwd));
  if (!purge && removed.length > 0) {
    print("Their bundles stay, since a running Codex still calls them. --purge deletes them.");
  }
}

async function chooseHooksFile({ cwd, output, user }: RemoveOptions): Promise<string> {
  if (user) return join(codexHome(), "hooks.json");
  if (output) return resolve(cwd, output);
  return (await findLastOutput(cwd)) ?? join(cwd, ".codex/hooks.json");
}

/** A source can be named by its path, by its file name, or by that name without its extension. */
function isNamed(source: string, name: string, cwd: string): boolean {
  if (source === inRealFolder(resolve(cwd, name))) return true;
  return name === basename(source) || name === bundleStem(source);
}

function deleteCopies(gone: HookRecord[], live: HookRecord[], target: Target): void {
  const { mode, anchor, bundleFolder } = target;
  if (mode !== "codex-local" || !anchor) return;
  // A copy is named after its bundle, which a source in another folder may have taken over.
  const liveStems = new Set(live.map(({ source }) => bundleStem(source)));
  for (const stem of new Set(gone.map(({ source }) => bundleStem(source)))) {
    if (liveStems.has(stem)) continue;
    deleteCopy(portablePath(anchor.folder, join(bundleFolder, `${stem}.mjs`)), anchor.folder);
  }
}
