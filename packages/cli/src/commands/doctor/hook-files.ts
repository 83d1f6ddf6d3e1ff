import { readFileSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import {
  codexHome,
  isInside,
  isRecord,
  type JsonObject,
  manifestPathFor,
  realPathOf,
} from "@codex-kit/protocol/internal";
import { parse as parseToml } from "smol-toml";
import { checkHooksDocument } from "../../diagnostics/check-file.js";
import { type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import { decodeText, isFile } from "../../files.js";
import { findCheckout } from "../../git.js";
import { type Entry, entriesOf, PLACEHOLDER_COMMAND } from "../../install/hooks-document.js";
import { type Manifest, readManifest } from "../../install/manifest.js";
import { JsonConflictError, JsonFileError } from "../../json/errors.js";
import { readJsonFile } from "../../json/file.js";
import { shortPath } from "../../text/phrases.js";

/** The keys of a `[hooks]` table that are not events. */
const SETTINGS_AMONG_EVENTS = ["state", "managed_dir", "windows_managed_dir"];

const SETTLE_CONFLICT = "Run `codex-kit build`, which settles a conflict between its own entries.";

/** A hooks.json, or a config.toml with inline hooks. */
export interface HookFile {
  path: string;
  entries: Entry[];
  findings: Diagnostic[];
  /** Our record of the hooks that we built into this file. */
  manifest?: Manifest;
  /** The hooks.json that the build wrote, beside which the manifest lies. */
  builtPath: string;
}

type FileContent = Pick<HookFile, "path" | "entries" | "findings">;

/** Reads the files that Codex looks at for a session in `cwd`, and the others that it listed. */
export function readHookFiles(cwd: string, listedPaths: string[]): HookFile[] {
  const pathsByRealPath = new Map<string, string>();
  // Of two names for one file, Codex's comes last and wins.
  for (const path of new Set([...standardPaths(cwd), ...listedPaths])) {
    // A plugin's manifest can hold hooks, but it does not have the form of a hooks.json.
    if (!isFile(path) || basename(path) === "plugin.json") continue;
    pathsByRealPath.set(realPathOf(path), path);
  }
  return [...pathsByRealPath.values()].map((path) => readHookFile(path, cwd));
}

export function readToml(path: string): JsonObject {
  return parseToml(decodeText(readFileSync(path)), { integersAsBigInt: "asNeeded" });
}

function standardPaths(cwd: string): string[] {
  const checkout = findCheckout(cwd);
  const root = checkout?.root ?? cwd;
  // In a linked worktree, Codex reads the main checkout's hooks.
  let folder = checkout?.mainRoot ?? root;
  const codexFolders = [codexHome(), join(folder, ".codex")];
  for (const name of relative(root, cwd).split(sep)) {
    folder = join(folder, name);
    codexFolders.push(join(folder, ".codex"));
  }
  return codexFolders.flatMap((each) => [join(each, "hooks.json"), join(each, "config.toml")]);
}

export function readHookFile(path: string, cwd: string): HookFile {
  if (path.endsWith(".toml")) return { ...readInlineHooks(path, cwd), builtPath: path };

  const builtPath = builtPathOf(path, cwd);
  const file: HookFile = { ...readHooksJson(path, cwd), builtPath };
  try {
    file.manifest = readManifest(builtPath);
  } catch (error) {
    if (!(error instanceof JsonFileError)) throw error;
    const place = shortPath(manifestPathFor(builtPath), cwd);
    file.findings.push(diagnostic("manifest-unreadable", place, { text: `Here, ${error.fault}.` }));
  }
  return file;
}

/** Codex may read a link to the file that was built, or a copy of a worktree's file. */
function builtPathOf(path: string, cwd: string): string {
  const candidates = [path, realPathOf(path)];
  const { root, mainRoot, isMainBare } = findCheckout(cwd) ?? {};
  if (
    isMainBare &&
    root &&
    mainRoot &&
    realPathOf(path) === path &&
    isInside(path, join(mainRoot, ".codex"))
  ) {
    candidates.unshift(join(root, relative(mainRoot, path)));
  }
  return candidates.find((each) => isFile(manifestPathFor(each))) ?? path;
}

function readInlineHooks(path: string, cwd: string): FileContent {
  try {
    const { hooks } = readToml(path);
    const events = isRecord(hooks) ? hooks : {};
    for (const key of SETTINGS_AMONG_EVENTS) delete events[key];
    return fileWith({ hooks: events }, path, cwd);
  } catch (error) {
    const finding = diagnostic("config-invalid", shortPath(path, cwd), { text: firstLine(error) });
    return { path, entries: [], findings: [finding] };
  }
}

function readHooksJson(path: string, cwd: string): FileContent {
  function dropped(fault: string, place = path, fix?: string): Diagnostic {
    return diagnostic("file-dropped", shortPath(place, cwd), { fault, fix });
  }

  try {
    const { value, hasByteOrderMark } = readJsonFile(path);
    if (value === undefined) return { path, entries: [], findings: [dropped("it is empty")] };
    const file = fileWith(value, path, cwd);
    if (hasByteOrderMark) file.findings.unshift(dropped("it starts with a byte order mark"));
    return file;
  } catch (error) {
    if (error instanceof JsonFileError) {
      const isOurConflict = error instanceof JsonConflictError && isFile(manifestPathFor(path));
      const fix = isOurConflict ? SETTLE_CONFLICT : undefined;
      return { path, entries: [], findings: [dropped(error.fault, error.place, fix)] };
    }
    return { path, entries: [], findings: [dropped(firstLine(error))] };
  }
}

function fileWith(document: unknown, path: string, cwd: string): FileContent {
  const entries = entriesOf(document).filter(({ command }) => command !== PLACEHOLDER_COMMAND);
  return { path, entries, findings: checkHooksDocument(document, shortPath(path, cwd)) };
}

function firstLine(error: unknown): string {
  return (error as Error).message.split("\n")[0] ?? "";
}
