import { rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import {
  type CopyPlace,
  checkoutBundleOf,
  copyFolderAt,
  digestOf,
  type HookCode,
  readCopy,
  readHookCode,
} from "@codex-kit/hooks/internal";
import { ancestors, attempt } from "@codex-kit/protocol/internal";
import { findCheckout } from "../git.js";

/** A pinned hook's copy, beside the code that the checkout has for it. */
export interface Pin {
  /** The folder of the copy, which may not exist yet. */
  folder: string;
  state: "current" | "behind" | "missing" | "damaged";
  /** The code of the copy, unless it is missing or damaged. */
  running?: HookCode;
  /** The checkout's code, unless that is missing or damaged. */
  waiting?: HookCode;
  /** The path of the checkout's bundle. */
  bundlePath: string;
}

/**
 * Looks at the copy that an entry would run in a session that starts in `cwd`.
 *
 * @param bundle - The path in the repository after which the copy is named.
 */
export function readPin(bundle: string, cwd: string): Pin | undefined {
  const place = copyPlaceOf(bundle, cwd);
  if (!place) return undefined;
  const folder = copyFolderAt(place);
  const bundlePath = checkoutBundleOf(place, cwd);
  const waiting = readHookCode(bundlePath);
  const running = readCopy(folder);
  if (typeof running === "string") return { folder, state: running, waiting, bundlePath };

  const isBehind = waiting !== undefined && digestOf(waiting) !== digestOf(running);
  return { folder, state: isBehind ? "behind" : "current", running, waiting, bundlePath };
}

/** Deletes a copy, and then the folders that were made only to hold it. */
export function deleteCopy(bundle: string, cwd: string): void {
  const place = copyPlaceOf(bundle, cwd);
  if (!place) return;
  const folder = copyFolderAt(place);
  rmSync(folder, { recursive: true, force: true });
  for (const parent of ancestors(dirname(folder))) {
    if (parent === place.gitFolder) break;
    // This fails for a folder that holds anything else.
    attempt(() => rmdirSync(parent));
  }
}

/** It is undefined outside a repository. */
function copyPlaceOf(bundle: string, cwd: string): CopyPlace | undefined {
  const gitFolder = findCheckout(cwd)?.gitFolder;
  // The path comes from a committed file, and must not lead out of the folder of copies.
  const isBundlePath = bundle.endsWith(".mjs") && !bundle.split(/[\\/]/).includes("..");
  return gitFolder && isBundlePath ? { gitFolder, bundle } : undefined;
}
