// Rules for the hooks themselves, and for the settings of Codex that they depend on.
import { decisionLogFolder } from "@codex-kit/hooks/decisions";
import type { AnalysedCommand, Analysis, FileEffect, NamedFile } from "@codex-kit/hooks/files";
import { codexHome } from "@codex-kit/protocol/wire";
import { allCommands, asksForHelp, commandsNamed, programOf, textsOf } from "../commands.js";
import { doubtAboutUnnamed } from "../doubts.js";
import {
  comparable,
  isFixture,
  isScratch,
  isWithin,
  kindOnDisk,
  nameOf,
  patternsOf,
} from "../paths.js";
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

const ADVICE = "Tell the user what should change, and let them do it.";

export function changesGuardFiles(call: Analysis): RuleResult {
  const changes = call.effects.filter(({ kind, how }) => kind !== "read" && how !== "folder");
  if (changes.length === 0) return undefined;
  const home = comparable(codexHome());
  const logFolder = decisionLogFolder();

  const isGuarded = (effect: FileEffect, path: string): boolean => {
    if (logFolder && isInLog(effect, path, comparable(logFolder))) return true;
    if (isWithin(path, home) && isGuardedIn(home, path, effect)) return true;
    if (isScratch(call, path) || isFixture(call, path)) return false;
    if (nameOf(path) === SERVER_FILE) return true;
    if (nameOf(path) === ".mcp.json" && declaresServer(effect)) return true;
    const folder = CODEX_FOLDER.exec(path)?.[0];
    return folder !== undefined && isGuardedIn(folder, path, effect);
  };
  const effect = changes.find((one) => {
    const places = [...placesOf(one, home), ...settingsFoundBy(one)];
    return places.some((path) => isGuarded(one, path));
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

function placesOf(file: NamedFile, home: string): string[] {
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
  return isWithin(path, logFolder) && /^(decisions|\*)/.test(path.slice(logFolder.length + 1));
}

export function runsGuardCommand(call: Analysis): RuleResult {
  const changesHooks = toolkitArguments(call).some(toolkitChangesHooks);
  const changesCodex = allCommands(call).some(codexChangesSettings);
  if (!changesHooks && !changesCodex) return undefined;
  return `This command changes the hooks or settings that guard this session, or the trust in them. ${ADVICE}`;
}

/** The arguments of each use of codex-kit: by one of its names, or by its package or script. */
function toolkitArguments(call: Analysis): string[][] {
  const byName = commandsNamed(call, /^codex-(kit|hooks)(@.*|\.ps1)?$/);
  const uses = byName.filter((command) => !asksForHelp(command)).map(({ args }) => textsOf(args));
  for (const command of allCommands(call)) {
    if (!/^(node|npx|bunx|pnpx|npm|pnpm|yarn|bun)$/.test(programOf(command))) continue;
    const args = textsOf(command.args);
    const index = args.findIndex((arg) => /@codex-kit\/cli(@.*|\/dist\/bin\.js)?$/.test(arg));
    if (index !== -1 && !asksForHelp(command)) uses.push(args.slice(index + 1));
  }
  return uses;
}

function toolkitChangesHooks(args: string[]): boolean {
  const subcommand = args.find((arg) => !arg.startsWith("-"));
  if (subcommand === "remove" || subcommand === "trust") return true;
  // A build is the default command. One that writes elsewhere, as for a plugin, is ordinary work.
  const startsWithFlag = /^(-[io]|--(input|output|watch))(=|$)/.test(args[0] ?? "");
  if (subcommand !== "build" && !startsWithFlag) return false;
  if (args.includes("--check") || args.includes("--scaffold")) return false;
  const namesOutput = args.some((arg) => /^(-o|--output)(=|$)/.test(arg));
  return !namesOutput || args.some((arg) => /(^|[\\/=])\.codex[\\/]hooks\.json$/.test(arg));
}

function codexChangesSettings(command: AnalysedCommand): boolean {
  if (programOf(command) !== "codex" || asksForHelp(command)) return false;
  // With a home of its own, this Codex has other settings than the one that is guarded.
  if (command.assignments.some(({ name }) => name === "CODEX_HOME")) return false;
  const args = textsOf(command.args);
  while (/^(-[cp]|--(config|profile|enable|disable))$/.test(args[0] ?? "")) args.splice(0, 2);
  const action = args.slice(0, 3).join(" ");
  return /^(features (enable|disable)|(mcp|plugin( marketplace)?) (add|remove))( |$)/.test(action);
}
