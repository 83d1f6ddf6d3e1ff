// Finds and reads the secret files of a project. Every tool call pays for this, so it has limits.
import { attempt, fs, paths, projectRoot } from "@codex-kit/protocol/internal";
import { isTemplateName, SAMPLE_FOLDER, SECRET_NAMES, secretFileKind } from "./file-names.js";

/** The search goes through the folders nearest to the root first, and ends after this many. */
const MAX_FOLDERS = 200;
const MAX_FILES = 100;
const MAX_FILE_BYTES = 1024 * 1024;

/** Windows PowerShell saves files as UTF-16, with a byte order mark. Any other file is UTF-8. */
const ENCODING_OF_MARK: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

const BUILT_FOLDER =
  /^(\.(git|venv|next|cache|yarn|turbo)|venv|vendor|dist|build|target|__pycache__)$/;

/** These mostly hold settings, so they may be read. Their values count if their names say so. */
const SETTINGS_FILE = /^(\.envrc|\.npmrc|\.?secrets?\.(ya?ml|json|toml)|.*\.tfvars|env\.example)$/;

export interface SecretFile {
  path: string;
  text: string;
  role: "secrets" | "settings" | "template" | "spared";
}

/** The secret files of the projects around these folders, and the templates of such files. */
export function readSecretFiles(starts: readonly string[]): SecretFile[] {
  const files: SecretFile[] = [];
  const folders = new Set([...starts.map((start) => projectRoot(start)), ...starts]);
  // One search of a folder's whole listing is far quicker than to ask about each of its names.
  const patterns = [SETTINGS_FILE, ...SECRET_NAMES].map(({ source }) => source);
  const anyCandidate = new RegExp(patterns.join("|"), "m");
  for (const folder of folders) {
    const names = attempt(() => namesIn(folder, folders)) ?? [];
    if (!anyCandidate.test(names.join("\n").toLowerCase())) continue;
    for (const name of names) {
      const role = anyCandidate.test(name.toLowerCase()) && roleOf(name.toLowerCase());
      if (!role) continue;
      const path = paths.join(folder, name);
      const text = readSmallFile(path);
      if (text) files.push({ path, text, role });
      if (files.length === MAX_FILES) return files;
    }
  }
  return files;
}

/** Lists a folder, and adds its own folders to those that are to be searched while there is room. */
function namesIn(folder: string, searched: Set<string>): string[] {
  // To list names without their types takes about half the time.
  if (searched.size >= MAX_FOLDERS) return fs.readdirSync(folder);
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  for (const entry of entries) {
    if (!entry.isDirectory() || searched.size >= MAX_FOLDERS) continue;
    const name = entry.name.toLowerCase();
    const isSkipped = BUILT_FOLDER.test(name) || SAMPLE_FOLDER.test(name);
    if (!isSkipped) searched.add(`${folder}${paths.sep}${entry.name}`);
  }
  return entries.map(({ name }) => name);
}

function roleOf(name: string): SecretFile["role"] | undefined {
  const holdsSecrets = secretFileKind(name) !== undefined;
  if (!holdsSecrets && !SETTINGS_FILE.test(name)) return undefined;
  if (isTemplateName(name)) return "template";
  return holdsSecrets ? "secrets" : "settings";
}

/** The text of a file. Undefined if it is large, cannot be read, or is no regular file. */
export function readSmallFile(path: string): string | undefined {
  return attempt(() => {
    // Some password managers serve `.env` through a named pipe, which a read would wait on.
    const stats = fs.statSync(path);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
    const bytes = fs.readFileSync(path);
    return new TextDecoder(ENCODING_OF_MARK[bytes.toString("hex", 0, 2)]).decode(bytes);
  });
}
