import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  codexHome,
  gitRootOf,
  ignoredByGit,
  inRealFolder,
  projectRoot,
  realPathOf,
} from "@codex-kit/protocol/internal";
import {
  appendAllOrNothing,
  builtBundles,
  bundleMarks,
  demonstrate,
} from "create-codex-hooks/internal";
import { findSources, rebasePattern } from "../../compile/sources.js";
import { isInToolCall, toolCallError } from "../../confirm.js";
import { UserError } from "../../errors.js";
import { lastSettings } from "../../install/last-build.js";
import { isUserFolder } from "../../install/target.js";
import { print, printError } from "../../terminal.js";
import { shortPath } from "../../text/phrases.js";
import { DEFAULT_SETTINGS } from "../build/arguments.js";
import { buildSources } from "../build/command.js";
import type { CodexOptions } from "../doctor/ask-codex.js";
import { offerTrust } from "./offer-trust.js";

const GUARD_SOURCE = `import { guard, recommended } from "@codex-kit/guards";

export default guard([...recommended()]);
`;

export interface InitOptions extends CodexOptions {
  user?: boolean;
}

/** Where the guard lives. */
interface Place {
  source: string;
  hooksPath: string;
  /** The project that commits the guard. There is none for a guard in the Codex home. */
  root?: string;
}

export async function init(options: InitOptions): Promise<void> {
  if (isInToolCall()) throw toolCallError("Setting up a guard");
  const { cwd } = options;
  const place = placeFor(options);

  writeSource(place, cwd);
  await buildGuard(place, cwd);
  showDeny(place, cwd);
  print("");
  await offerTrust({ ...options, cwd: place.root ?? cwd }, place.root);
  print(...closingAdvice(place, cwd));
}

function placeFor({ cwd, user }: InitOptions): Place {
  const root = user ? undefined : projectRoot(cwd);
  const folder = root === undefined ? codexHome() : join(root, ".codex");
  if (root !== undefined && isUserFolder(folder)) {
    throw new UserError(
      `${shortPath(folder, cwd)} is the Codex home. Run this in a repository, or pass --user to guard every project.`,
    );
  }
  if (statSync(folder, { throwIfNoEntry: false })?.isFile()) {
    throw new UserError(
      `${shortPath(folder, cwd)} is a file, but the guard needs a folder there. Move it away.`,
    );
  }
  return { source: join(folder, "guard.ts"), hooksPath: join(folder, "hooks.json"), root };
}

function isRepository(root: string | undefined): root is string {
  return root !== undefined && gitRootOf(root) !== undefined;
}

function writeSource({ source, hooksPath, root }: Place, cwd: string): void {
  const isNew = !existsSync(source);
  const files = new Map(isNew ? [[source, GUARD_SOURCE]] : []);
  if (isRepository(root)) {
    const layout = { output: hooksPath, bundleFolder: "bin" } as const;
    for (const [path, addition] of bundleMarks(root, layout, { isScaffold: false }))
      files.set(path, addition);
  }
  appendAllOrNothing(files);

  if (!isNew) print(`Kept ${shortPath(source, cwd)} as it is.`);
  const written = [...files.keys()].map((path) => shortPath(path, cwd));
  if (written.length > 0) print(`Wrote ${written.join(", ")}.`);
}

/** Only the guard is built. Other sources keep their entries, and a bare `build` still repeats them. */
async function buildGuard({ source, hooksPath }: Place, cwd: string): Promise<void> {
  const last = lastSettings(hooksPath, cwd) ?? { ...DEFAULT_SETTINGS, input: [] };
  const own = rebasePattern(source, cwd, cwd);
  const input = [...new Set([...last.input, own])];
  const sources = await findSources([own], cwd);
  await buildSources(sources, { ...last, input, cwd, output: hooksPath, omitsReviewAdvice: true });
}

function showDeny({ source, hooksPath, root }: Place, cwd: string): void {
  const realSource = inRealFolder(source);
  const bundles = builtBundles(hooksPath).filter(({ event }) => event === "PreToolUse");
  const bundle = bundles.find(
    (one) => one.source === realSource || one.source === realPathOf(source),
  );
  if (!bundle) {
    throw new UserError(
      `${shortPath(source, cwd)} exports no guard. Move it away, and run this command again.`,
    );
  }

  const { lines, failure } = demonstrate(bundle, root ?? cwd);
  print("", "Trying the built guard (no command is run):", ...lines);
  // The user's own edits may have changed these answers on purpose, so this is no error.
  if (failure) printError(`  ${failure}.`);
}

function closingAdvice({ source, hooksPath, root }: Place, cwd: string): string[] {
  const rebuild = root === undefined ? "codex-kit init --user" : "codex-kit init";
  const lines = [
    `To change the rules, edit ${shortPath(source, cwd)} and run \`${rebuild}\` again.`,
  ];
  if (!isRepository(root)) return lines;

  const folder = shortPath(dirname(hooksPath), cwd);
  if (ignoredByGit([hooksPath], root).length > 0) {
    return [...lines, `git ignores ${folder}, so only this checkout is guarded.`];
  }
  return [
    ...lines,
    `Commit ${folder}. Teammates need only Node, and trust the guard with /hooks in Codex.`,
  ];
}
