import { diskOf } from "@codex-kit/analysis/internal";
import { type Analysis, type FileEffect, matchesFile } from "@codex-kit/hooks/files";
import { decisionLogFolder } from "@codex-kit/hooks/internal";
import { codexHome, isInside } from "@codex-kit/protocol/internal";
import { doubtAboutUnnamed } from "../doubts.js";
import { comparable, isFixture, isScratch, nameOf, patternsOf } from "../paths.js";
import { quoteFile } from "../quote.js";
import type { Rule, RuleResult } from "../rule.js";
import type { RuleManual } from "./support/manual.js";
import { pathsWith } from "./support/variables.js";
import { describeWideFolder } from "./support/wide-folders.js";

export const guardsFiles = { id: "guards.files", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Changing hooks, pinned copies, saves, the log, or Codex's config.",
  denies: [
    "rm .codex/hooks.json",
    "rm -r ~/.codex/codex-kit/saved",
    "cp notes.txt .git/codex-kit/guard.mjs",
  ],
  allows: ["cat .codex/hooks.json"],
};

/** What is guarded in a project's `.codex` and in the Codex home. Skills and prompts are not. */
const GUARDED_ENTRY =
  /^(hooks(\.codex-kit)?\.json|[^/]*(config|requirements)\.toml|\*+(\.\w+)?|(bin|hooks|rules|codex-kit|plugins\/cache)(\/.*)?)$/;
/** Deleting these takes the installed plugins or the decision log along. */
const TAKES_GUARDED_ENTRY = /^(plugins(\/(\[!\.\])?\*)?|\*\*\/(\*|decisions.*)\.jsonl)$/;
const CODEX_FOLDER = /^(.*\/\.codex|\/etc\/codex)(?=\/|$)/;

/** The server of resident hooks. In a plugin, it lies outside any `.codex`. */
const SERVER_FILE = "codex-kit.server.mjs";
/** A list of servers is far smaller than this. */
const MAX_DECLARATION_BYTES = 1024 * 1024;

function check(call: Analysis): RuleResult {
  const changes = call.effects.filter(({ kind }) => kind !== "read");
  if (changes.length === 0) return undefined;
  const home = comparable(codexHome());
  const effect = changes.find((one) => {
    const filledIn = pathsWith({ CODEX_HOME: home, GIT_DIR: ".git", GIT_COMMON_DIR: ".git" }, one);
    const paths = [...patternsOf(one), ...filledIn, ...settingsFoundBy(call, one)];
    return paths.some((path) => isGuarded(call, one, path, home)) || deletesHooksByName(call, one);
  });
  if (!effect) return doubtAboutUnnamed(changes.filter(({ how }) => how !== "folder"));
  return `${quoteFile(call, effect)} belongs to the hooks, settings, saves or log that guard this session. Tell the user what should change, and let them do it.`;
}

function isGuarded(call: Analysis, effect: FileEffect, path: string, home: string): boolean {
  const isState = isInside(path, `${home}/codex-kit`) || isPinnedCopy(call, effect, path);
  // An empty folder harms nothing, unless it takes the place of one of our own files.
  if (isState || effect.how === "folder") return isState;

  const logFolder = decisionLogFolder();
  if (logFolder && isInLog(effect, path, comparable(logFolder))) return true;
  if (isInside(path, home) && isGuardedIn(home, path, effect)) return true;
  // A home or another wide folder has a rule of its own.
  if (takesAll(effect) && isInside(home, path)) return !describeWideFolder(call, path);
  if (isScratch(call, path) || isFixture(call, path)) return false;
  if (nameOf(path) === SERVER_FILE) return true;
  if (nameOf(path) === ".mcp.json" && declaresServer(call, effect)) return true;
  const folder = CODEX_FOLDER.exec(path)?.[0];
  return folder !== undefined && isGuardedIn(folder, path, effect);
}

function takesAll({ kind, recursive, covers }: FileEffect): boolean {
  return kind === "delete" && recursive && covers !== "some";
}

/** The pinned copies lie in `codex-kit` inside the git folder, whatever that is called. */
function isPinnedCopy(call: Analysis, effect: FileEffect, path: string): boolean {
  if (/\.git(\/modules\/.+)?\/codex-kit(\/|$)/.test(path))
    return !isScratch(call, path) && !isFixture(call, path);
  const written = effect.realPath ?? effect.path ?? "";
  const folder = /^(.*)[\\/]codex-kit(?=[\\/]|$)/.exec(written)?.[1];
  if (folder === undefined) return false;
  const disk = diskOf(call);
  return disk.kindOf(`${folder}/HEAD`) === "file" && disk.isFolder(`${folder}/objects`);
}

/** Other tools have an `.mcp.json` too, so only one that starts our server counts. */
function declaresServer(call: Analysis, { path }: FileEffect): boolean {
  if (path === undefined) return false;
  return diskOf(call).startOf(path, MAX_DECLARATION_BYTES).includes(SERVER_FILE);
}

/** A search by name, as in `find . -name hooks.json -delete`, also reaches into `.codex`. */
function settingsFoundBy(call: Analysis, { kind, glob }: FileEffect): string[] {
  if (kind !== "delete" || !glob?.includes("/**/")) return [];
  const path = glob.replace("/**/", "/.codex/");
  return diskOf(call).targetKindOf(path) === "file" ? [comparable(path)] : [];
}

/** As in `find . -name '*.mjs' -delete`. */
function deletesHooksByName(call: Analysis, effect: FileEffect): boolean {
  if (effect.kind !== "delete" || effect.covers !== "some") return false;
  const hookFiles = [".codex/hooks.json", ".codex/bin/*.mjs", ".codex/hooks/*.mjs"];
  return matchesFile(call, effect, hookFiles) === "yes";
}

function isGuardedIn(folder: string, path: string, effect: FileEffect): boolean {
  if (path === folder) return takesFolder(effect);
  const entry = path.slice(folder.length + 1);
  return GUARDED_ENTRY.test(entry) || (effect.kind === "delete" && TAKES_GUARDED_ENTRY.test(entry));
}

function takesFolder({ kind, how, recursive }: FileEffect): boolean {
  return kind === "delete" || how === "permissions" || recursive;
}

/** The user may have named a folder that holds other files too, so only the log's own count. */
function isInLog(effect: FileEffect, path: string, logFolder: string): boolean {
  if (path === logFolder) return effect.kind === "delete";
  return isInside(path, logFolder) && /^(decisions|\*)/.test(path.slice(logFolder.length + 1));
}
