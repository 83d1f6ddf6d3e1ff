import { basename, dirname, join, posix } from "node:path";
import { isOurBundle } from "../compile/banner.js";
import { realPathOf } from "../files.js";
import { scriptIn } from "./handler.js";
import { entriesOf, type HooksDocument } from "./hooks-document.js";
import { bundleFolderOf, type HookRecord, type Manifest } from "./manifest.js";

// A running Codex keeps calling the bundles that it loaded.
const KEPT_BUNDLES = 3;
const KEPT_RETIRED_HOOKS = 10;

function isCalledBy(document: HooksDocument): (bundle: string) => boolean {
  const commands = entriesOf(document).map(({ command }) => command);
  const scripts = new Set(commands.map((command) => posix.basename(scriptIn(command) ?? "")));
  const inOtherForms = commands.filter((command) => !scriptIn(command));
  return (bundle) =>
    scripts.has(bundle) || inOtherForms.some((command) => command.includes(bundle));
}

/** Forgets all but the last few bundles of each source, and any that hooks.json still calls. */
export function trimHistory(
  live: HookRecord[],
  retired: HookRecord[],
  document: HooksDocument,
): { live: HookRecord[]; retired: HookRecord[] } {
  const isCalled = isCalledBy(document);
  const trim = (record: HookRecord): HookRecord => ({
    ...record,
    bundles: record.bundles.filter((bundle, age) => age < KEPT_BUNDLES || isCalled(bundle)),
  });
  return { live: live.map(trim), retired: retired.slice(0, KEPT_RETIRED_HOOKS) };
}

/**
 * The files of bundles that the manifest has forgotten. A manifest arrives with a clone, so it is not believed:
 * a file must lie directly in the bundle folder, with no link on the way, and start with our banner.
 */
export function prunable(
  hooksPath: string,
  before: Manifest,
  after: Manifest,
  document: HooksDocument,
): string[] {
  const folder = bundleFolderOf(hooksPath, before);
  if (realPathOf(folder) !== join(realPathOf(dirname(hooksPath)), before.bundleFolder)) return [];
  const namesIn = ({ hooks, retired }: Manifest): Set<string> =>
    new Set([...hooks, ...retired].flatMap(({ bundles }) => bundles));
  const kept = namesIn(after);
  const isCalled = isCalledBy(document);
  return [...namesIn(before)]
    .filter(
      (name) =>
        !kept.has(name) && !isCalled(name) && name === basename(name) && !name.includes("\0"),
    )
    .map((name) => join(folder, name))
    .filter(isOurBundle)
    .flatMap((path) => [`${path}.map`, path]);
}
