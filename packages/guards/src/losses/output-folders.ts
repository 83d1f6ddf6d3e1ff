// Tells a folder of results from a build's output, where both may have the same name.
import { attempt, fs, paths } from "@codex-kit/protocol/internal";
import { entryAt } from "./entry.js";

/** A folder is judged by this many of its entries, the nearest first. */
const MAX_ENTRIES = 1000;
const EXECUTABLE_BITS = 0o111;

const BUILT_EXTENSIONS = `js mjs cjs map css html wasm ts py pyc o obj a so dylib lib dll exe pdb d rlib
  class jar war aar apk ipa beam whl egg gem gz tgz zip deb rpm dmg msi appimage nupkg vsix asar elf
  hex cmake ninja aux doctree tsbuildinfo`;
const DATA_EXTENSIONS = `csv tsv jsonl ndjson parquet feather arrow npy npz pkl pickle joblib pt pth
  ckpt safetensors h5 hdf5 mat rds rdata ipynb xls xlsx docx pptx db sqlite sqlite3 duckdb`;

/** A `mixed` folder holds what a build makes, and also data that may be the only copy. */
export type Contents = "built" | "mixed" | "results";

export function contentsOf(folder: string): Contents {
  if (attempt(() => entryAt(folder)?.kind) !== "folder") return "results";
  const files = someFilesIn(folder);
  const extensions = new Set(files.map((file) => paths.extname(file).slice(1).toLowerCase()));
  const hasAny = (list: string): boolean => list.split(/\s+/).some((one) => extensions.has(one));
  const isBuilt = files.length === 0 || hasAny(BUILT_EXTENSIONS) || files.some(isProgram);
  if (!isBuilt) return "results";
  return hasAny(DATA_EXTENSIONS) ? "mixed" : "built";
}

function isProgram(file: string): boolean {
  if (paths.extname(file) !== "") return false;
  return ((attempt(() => entryAt(file)?.mode) ?? 0) & EXECUTABLE_BITS) !== 0;
}

function someFilesIn(top: string): string[] {
  const files: string[] = [];
  const folders = [top];
  // An array also visits what is added to it during the loop.
  for (const folder of folders) {
    for (const entry of attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []) {
      if (files.length + folders.length > MAX_ENTRIES) return files;
      const path = paths.join(folder, entry.name);
      if (entry.isDirectory()) folders.push(path);
      else files.push(path);
    }
  }
  return files;
}
