// What a build or a package manager makes again, and so is not worth saving.
import { attempt, paths } from "@codex-kit/protocol/internal";
import { remembered } from "../remembered.js";
import { contentOf, type Entry, entryAt } from "./entry.js";
import { committedAt } from "./git/committed.js";
import { ignoredAmong } from "./git/ignored.js";
import type { Repository } from "./git/repository.js";
import { type Contents, contentsOf } from "./output-folders.js";

/** Only tools give a folder one of these names. */
const TOOL_FOLDERS = `node_modules bower_components .pnpm-store .npm .next .nuxt .output .svelte-kit
  .astro .angular .docusaurus .expo .turbo .nx .vite .parcel-cache .nyc_output storybook-static
  playwright-report __pycache__ .venv venv .tox .nox .pytest_cache .mypy_cache .ruff_cache .eggs
  htmlcov .gradle .dart_tool .build DerivedData Pods CMakeFiles .zig-cache .stack-work
  dist-newstyle .cache Caches`;
/** Builds write to these, but so may people. */
const OUTPUT_FOLDERS = "_build obj coverage vendor _site test-results";
/** Programs also write their results to these, so what they hold decides. */
const AMBIGUOUS_FOLDERS = ["build", "dist", "out", "target"];
const BUILT_FILE =
  /\.(py[co]|o|obj|class|tsbuildinfo|egg-info)$|^\.(DS_Store|eslintcache|coverage)$/;

const CACHE_SIGNATURE = "Signature: 8a477f597d28d172789f06886806bc55";
/** A name that no pattern is meant for. If git ignores it, git ignores all of its folder. */
const ANY_FILE = "codex-kit-any-file";

const namesIn = (list: string): Set<string> => new Set(list.split(/\s+/));
const toolFolders = /*@__PURE__*/ namesIn(TOOL_FOLDERS);
const outputFolders = /*@__PURE__*/ namesIn(OUTPUT_FOLDERS);

export function isToolFolder(name: string): boolean {
  return toolFolders.has(name);
}

function isWellKnown(name: string): boolean {
  const isOutputFolder = outputFolders.has(name) || AMBIGUOUS_FOLDERS.includes(name);
  return toolFolders.has(name) || isOutputFolder || BUILT_FILE.test(name);
}

/** The innermost part of a relative path that has the name of a build's output: `a/dist` of `a/dist/b`. */
export function builtPartOf(name: string): string | undefined {
  const names = name.split("/");
  const last = names.findLastIndex(isWellKnown);
  return last === -1 ? undefined : names.slice(0, last + 1).join("/");
}

const knownContentsIn = /*@__PURE__*/ remembered((_: Repository) => new Map<string, Contents>());

function contentsOfPart(repository: Repository, part: string): Contents {
  const names = part.split("/");
  if (!AMBIGUOUS_FOLDERS.includes(names.at(-1) ?? "") || names.some(isToolFolder)) return "built";
  const known = knownContentsIn(repository);
  const contents = known.get(part) ?? contentsOf(repository.pathOf(part));
  known.set(part, contents);
  return contents;
}

/**
 * The entries that have such a name or lie in such a folder, and that git ignores.
 *
 * @param isFrugal Whether a build's output counts even if there is some data in it.
 */
export function rebuildableAmong(
  repository: Repository,
  entries: Entry[],
  isFrugal: boolean,
): Set<Entry> {
  // `src/build/.env` is ignored for its own name, so the folder must be ignored as well.
  const witnessesOf = ({ path }: Entry): string[] => {
    const name = repository.nameOf(path);
    const built = builtPartOf(name);
    return built === name ? [name] : [name, `${built}/${ANY_FILE}`];
  };
  const suspects = entries.filter(({ path }) => {
    const name = repository.nameOf(path);
    const part = builtPartOf(name);
    // A branch may be called `build/fix`, and git would match its file against the patterns.
    if (part === undefined || name.startsWith(".git/")) return false;
    const contents = contentsOfPart(repository, part);
    return contents === "built" || (contents === "mixed" && isFrugal);
  });
  const ignoredNames = ignoredAmong(repository, suspects.flatMap(witnessesOf));
  const ignored = suspects.filter((one) =>
    witnessesOf(one).every((name) => ignoredNames.has(name)),
  );

  // A file that was committed in spite of a pattern may hold edits.
  const tracked = withFolders(committedAt(repository, ignored).keys());
  return new Set(ignored.filter(({ path }) => !tracked.has(repository.nameOf(path))));
}

/** These names, and those of all the folders above them. */
function withFolders(names: Iterable<string>): Set<string> {
  const all = new Set(names);
  // A set also visits what is added to it during the loop.
  for (const name of all) all.add(paths.posix.dirname(name));
  return all;
}

/** Whether a folder calls itself a cache, as https://bford.info/cachedir/ describes. */
export function isTaggedAsCache(folder: string): boolean {
  const tag = attempt(() => entryAt(paths.join(folder, "CACHEDIR.TAG")));
  return tag?.kind === "file" && contentOf(tag).toString().startsWith(CACHE_SIGNATURE);
}
