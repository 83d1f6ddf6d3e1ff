// Reads and writes a pinned copy. Hooks may be starting at any moment, so every change becomes
// visible by one rename.
import { attempt, fs, paths } from "@codex-kit/protocol/internal";
import { makeFolder } from "../make-folder.js";
import { descriptionIn } from "./description.js";
import { digestOf, type HookCode, readHookCode } from "./hook-code.js";
import { type CopyRecord, LAUNCHER_FILE, launcherText, recordIn } from "./launcher.js";

const CODE_FOLDER_PREFIX = "code-";
/** Code that was replaced stays this long, for the calls that had just started. */
const GRACE_MS = 60_000;

/** The code of a copy, or why there is none. */
export function readCopy(copyFolder: string): HookCode | "missing" | "damaged" {
  if (!fs.existsSync(copyFolder)) return "missing";
  const record = recordOf(copyFolder);
  const [first] = Object.values(record?.entries ?? {});
  if (!record || !first) return "damaged";
  const code = readHookCode(paths.join(copyFolder, record.folder, first.name));
  return code && digestOf(code) === record.digest ? code : "damaged";
}

/** What the launcher of a copy says, unless it is missing or damaged. */
export function recordOf(copyFolder: string): CopyRecord | undefined {
  return attempt(() => recordIn(fs.readFileSync(paths.join(copyFolder, LAUNCHER_FILE), "utf8")));
}

/** Pins this code, unless there is a copy already. It throws if no copy can be written. */
export function makeFirstCopy(copyFolder: string, code: HookCode): void {
  if (fs.existsSync(copyFolder)) return;
  makeFolder(paths.dirname(copyFolder));
  const draft = fs.mkdtempSync(`${copyFolder}.draft-`);
  try {
    fs.chmodSync(draft, folderModeIn(paths.dirname(draft)));
    writeCode(draft, code);
    // A folder cannot be renamed over one that holds files, so only the first of two hooks wins.
    fs.renameSync(draft, copyFolder);
  } catch (error) {
    fs.rmSync(draft, { recursive: true, force: true });
    if (!fs.existsSync(copyFolder)) throw error;
  }
}

/** Makes this code the one that runs. Only the user's approval may lead here. */
export function replaceCopy(copyFolder: string, code: HookCode): void {
  if (!fs.existsSync(copyFolder)) makeFirstCopy(copyFolder, code);
  const replaced = recordOf(copyFolder)?.folder;
  // Its grace starts now, also in the eyes of another process that replaces the copy at this moment.
  const now = new Date();
  if (replaced) attempt(() => fs.utimesSync(paths.join(copyFolder, replaced), now, now));
  writeCode(copyFolder, code);

  for (const folder of codeFoldersIn(copyFolder)) {
    // Another process may be deleting it too.
    attempt(() => {
      const isOld = Date.now() - fs.statSync(folder).mtimeMs > GRACE_MS;
      if (isOld) fs.rmSync(folder, { recursive: true });
    });
  }
}

/** The folder of the code that runs, and those of the code that it has lately replaced. */
export function codeFoldersIn(copyFolder: string): string[] {
  const names = fs.readdirSync(copyFolder).filter((name) => name.startsWith(CODE_FOLDER_PREFIX));
  return names.map((name) => paths.join(copyFolder, name));
}

/** Writes the bundles into a new folder, and then points the launcher at it. */
function writeCode(copyFolder: string, code: HookCode): void {
  const folder = fs.mkdtempSync(paths.join(copyFolder, CODE_FOLDER_PREFIX));
  fs.chmodSync(folder, folderModeIn(copyFolder));
  const record: CopyRecord = {
    folder: paths.basename(folder),
    digest: digestOf(code),
    entries: {},
  };
  for (const { event, name, text } of code.bundles) {
    fs.writeFileSync(paths.join(folder, name), text, { flush: true });
    // A hook runs without its source map.
    attempt(() => copySourceMap(paths.join(code.folder, `${name}.map`), folder));
    const isScript = descriptionIn(text)?.isScript === true;
    record.entries[event] = { name, length: text.length, isScript };
  }

  const draft = paths.join(folder, LAUNCHER_FILE);
  fs.writeFileSync(draft, launcherText(record), { flush: true });
  fs.renameSync(draft, paths.join(copyFolder, LAUNCHER_FILE));
}

/** A temporary folder is private to its owner, and others may run Codex in this repository too. */
function folderModeIn(parent: string): number {
  return fs.statSync(parent).mode;
}

/** A map names its sources from its own folder, so the copy names them in full. */
function copySourceMap(mapPath: string, folder: string): void {
  const map: { sources: string[] } = JSON.parse(fs.readFileSync(mapPath, "utf8"));
  const mapUrl = process.getBuiltinModule("node:url").pathToFileURL(mapPath);
  const sources = map.sources.map((source) => new URL(source, mapUrl).href);
  const copied = paths.join(folder, paths.basename(mapPath));
  fs.writeFileSync(copied, JSON.stringify({ ...map, sources }));
}
