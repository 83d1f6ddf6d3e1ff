// The rule for the files of the hooks themselves, and of the settings of Codex that they depend on.
import { decisionLogFolder } from "@codex-kit/hooks/decisions";
import {
  type Analysis,
  type FileEffect,
  matchesFile,
  type NamedFile,
} from "@codex-kit/hooks/files";
import { codexHome, isInside } from "@codex-kit/protocol/internal";
import { doubtAboutUnnamed } from "../doubts.js";
import { comparable, isFixture, isScratch, kindOnDisk, nameOf, patternsOf } from "../paths.js";
import { quoteFile } from "../quote.js";
import type { RuleResult } from "../rule.js";

/** What is guarded in a project's `.codex` and in the Codex home. Skills and prompts are not. */
const GUARDED_ENTRY =
  /^(hooks(\.codex-kit)?\.json|[^/]*(config|requirements)\.toml|\*+(\.\w+)?|(bin|hooks|rules|codex-kit|plugins\/cache)(\/.*)?)$/;
/** Deleting these takes the installed plugins or the decision log along. */
const TAKES_GUARDED_ENTRY = /^(plugins(\/(\[!\.\])?\*)?|\*\*\/(\*|decisions.*)\.jsonl)$/;
const CODEX_FOLDER = /^(.*\/\.codex|\/etc\/codex)(?=\/|$)/;
const CODEX_HOME_VARIABLE = /^\$(\{CODEX_HOME[^}]*\}|(env:)?CODEX_HOME\b)/i;

/** The server of resident hooks. In a plugin, it lies outside any `.codex`. */
const SERVER_FILE = "codex-kit.server.mjs";
/** A list of servers is far smaller than this. */
const MAX_DECLARATION_BYTES = 1024 * 1024;

export const ADVICE = "Tell the user what should change, and let them do it.";

export function changesGuardFiles(call: Analysis): RuleResult {
  const changes = call.effects.filter(({ kind, how }) => kind !== "read" && how !== "folder");
  if (changes.length === 0) return undefined;
  const home = comparable(codexHome());
  const logFolder = decisionLogFolder();

  const isGuarded = (effect: FileEffect, path: string): boolean => {
    if (logFolder && isInLog(effect, path, comparable(logFolder))) return true;
    if (isInside(path, home) && isGuardedIn(home, path, effect)) return true;
    if (isScratch(call, path) || isFixture(call, path)) return false;
    if (nameOf(path) === SERVER_FILE) return true;
    if (nameOf(path) === ".mcp.json" && declaresServer(effect)) return true;
    const folder = CODEX_FOLDER.exec(path)?.[0];
    return folder !== undefined && isGuardedIn(folder, path, effect);
  };
  const effect = changes.find((one) => {
    const paths = [...pathsWithCodexHome(one, home), ...settingsFoundBy(one)];
    return paths.some((path) => isGuarded(one, path)) || deletesHooksByName(call, one);
  });
  if (!effect) return doubtAboutUnnamed(changes);
  return `${quoteFile(call, effect)} belongs to the hooks, settings or decision log that guard this session. ${ADVICE}`;
}

/** Other tools have an `.mcp.json` too, so only one that starts our server counts. */
function declaresServer({ path }: FileEffect): boolean {
  if (path === undefined) return false;
  const fs = process.getBuiltinModule("node:fs");
  try {
    const stats = fs.statSync(path);
    if (!stats.isFile() || stats.size > MAX_DECLARATION_BYTES) return false;
    return fs.readFileSync(path, "utf8").includes(SERVER_FILE);
  } catch {
    // The file is missing or not ours to see, so Codex starts nothing from it.
    return false;
  }
}

/** The paths and globs of a file, with `$CODEX_HOME` filled in. */
function pathsWithCodexHome(file: NamedFile, home: string): string[] {
  if (file.path !== undefined || !CODEX_HOME_VARIABLE.test(file.word)) return patternsOf(file);
  const rest = file.word.replace(CODEX_HOME_VARIABLE, "").replaceAll("\\", "/");
  return [comparable(home + rest)];
}

/** A search by name, as in `find . -name hooks.json -delete`, also reaches into `.codex`. */
function settingsFoundBy({ kind, glob }: FileEffect): string[] {
  if (kind !== "delete" || !glob?.includes("/**/")) return [];
  const path = glob.replace("/**/", "/.codex/");
  return kindOnDisk(path) === "file" ? [comparable(path)] : [];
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
