// Paths as PowerShell builds them. They stay words, and nothing here looks at the disk.
import type { WorkingDirectory } from "../../model/directory.js";
import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import {
  concatenate,
  folderWord,
  globPieces,
  isLiteral,
  known,
  lastSeparatorIn,
  leadingText,
  literal,
  piecesOf,
  withoutStart,
  wordFrom,
} from "../../model/words.js";
import { neverEmpty } from "./values.js";

export function currentFolder(directory: WorkingDirectory): ShellWord {
  return wordFrom([{ kind: "folder", folder: "current", text: "$PWD", directory }]);
}

/** The folder that one of Windows' environment variables names, in a usual installation. */
export function environmentFolder(name: string): ShellWord | undefined {
  const text = `$env:${name}`;
  const usually = (standIn: string): ShellWord => wordFrom([{ kind: "generated", text, standIn }]);
  const inHome = (path: string): ShellWord => concatenate([folderWord("home", "$HOME"), path]);
  switch (name.toLowerCase()) {
    case "userprofile":
    case "home":
    case "homepath":
      return folderWord("home", text);
    case "temp":
    case "tmp":
      return folderWord("temporary", text);
    case "appdata":
      return inHome("\\AppData\\Roaming");
    case "localappdata":
      return inHome("\\AppData\\Local");
    case "onedrive":
      return inHome("\\OneDrive");
    case "homedrive":
      // The drive is already part of what $env:HOMEPATH, which follows it, stands for.
      return usually("");
    case "systemdrive":
      return usually("C:");
    case "systemroot":
    case "windir":
      return usually("C:\\Windows");
    case "programfiles":
    case "programw6432":
      return usually("C:\\Program Files");
    case "programfiles(x86)":
      return usually("C:\\Program Files (x86)");
    case "programdata":
    case "allusersprofile":
      return usually("C:\\ProgramData");
    case "public":
      return usually("C:\\Users\\Public");
    case "comspec":
      return concatenate([usually("C:\\Windows"), "\\System32\\cmd.exe"]);
    default:
      return undefined;
  }
}

/** The folder that a name given to `[Environment]::GetFolderPath` stands for. */
export function specialFolder(name: string): ShellWord | undefined {
  const personal = /^(?:my)?(desktop|documents|pictures|music|videos)$/i.exec(name)?.[1];
  if (personal) return concatenate([folderWord("home", "$HOME"), "\\", personal]);
  return environmentFolder(name.replace(/^windows$/i, "windir").replace(/application/i, "App"));
}

/** Whether a path leads to a file, and not to a drive such as `Env:` or the registry. */
export function isFilePath(path: ShellWord): boolean {
  return (
    path.text !== "" &&
    !/^(env|variable|function|alias|cert|wsman|hk\w+|registry):/i.test(path.text)
  );
}

export function withHome(path: ShellWord): ShellWord {
  const isHome = (path.known && path.text === "~") || /^~[\\/]/.test(leadingText(path));
  return isHome ? concatenate([folderWord("home", "~"), withoutStart(path, 1)]) : path;
}

/**
 * Takes `*`, `?` and `[a-z]` as wildcards.
 *
 * @param matchesHidden Whether they match names that start with a dot, as those of a cmdlet do.
 */
export function withWildcards(path: ShellWord, matchesHidden = true): ShellWord {
  if (!/[*?[]/.test(path.text) || path.text.startsWith("\\\\?\\")) return path;
  const pieces = piecesOf(path).flatMap((piece) =>
    isLiteral(piece) ? globPieces(piece.text) : piece,
  );
  return wordFrom(
    pieces.map((piece) => (piece.kind === "glob" ? { ...piece, matchesHidden } : piece)),
  );
}

/** `Join-Path` refuses an empty first part, but takes an empty later one, which leaves the folder. */
export function joinPaths(parts: ShellWord[]): ShellWord {
  const pieces = parts.flatMap((part, index): Piece[] => {
    const previous = parts[index - 1];
    if (!previous) return piecesOf(neverEmpty(part));
    const isSeparated = /[\\/]/.test(previous.text.slice(-1) + part.text.charAt(0));
    return piecesOf(isSeparated ? part : concatenate(["\\", part]));
  });
  return wordFrom(pieces);
}

export function isAbsolute(path: ShellWord): boolean {
  const start = leadingText(path);
  if (start === "") return !path.known && piecesOf(path)[0]?.kind !== "glob";
  return /^([\\/]|\w+:)/.test(start);
}

/** Ties a relative path to its folder, so that it keeps its meaning after the shell moves on. */
export function resolvePath(path: ShellWord, directory: WorkingDirectory): ShellWord {
  if (isAbsolute(path)) return path;
  const folder = currentFolder(directory);
  return path.text === "." ? folder : joinPaths([folder, path]);
}

/** A path's folder and last name, if that name is written out. */
export function splitPath(path: ShellWord): { folder: ShellWord; name: string } | undefined {
  const pieces = piecesOf(path);
  const last = pieces.at(-1);
  if (!last || !isLiteral(last)) return undefined;
  const text = last.text.replace(/(?<=.)[\\/]$/, "");
  const separator = lastSeparatorIn(text);
  const name = text.slice(separator + 1);
  if (separator === -1) return path.known ? { folder: known("."), name } : undefined;
  // A root keeps its separator.
  const isRoot = path.known && /^([a-z]:)?$/i.test(text.slice(0, separator));
  const start = text.slice(0, isRoot ? separator + 1 : separator);
  return { folder: concatenate([wordFrom(pieces.slice(0, -1)), start]), name };
}

export function parentPath(path: ShellWord): ShellWord {
  const parts = splitPath(path);
  return parts && !/^\.{0,2}$/.test(parts.name) ? parts.folder : joinPaths([path, known("..")]);
}

/** The root of the drive on which a path lies, if the path says which drive that is. */
export function rootPath(path: ShellWord): ShellWord | undefined {
  const drive = /^[a-z]:/i.exec(leadingText(path))?.[0];
  if (drive) return known(`${drive}\\`);
  const [first] = piecesOf(path);
  return first?.kind === "folder" && first.folder === "current" ? known("\\") : undefined;
}

/** A made-up name, such as a GUID. */
export function generatedName(text: string): ShellWord {
  return wordFrom([{ kind: "generated", text, standIn: "XXXXXXXXXX" }]);
}

export function temporaryFile(): ShellWord {
  return concatenate([
    folderWord("temporary", "$env:TEMP"),
    "\\tmp",
    generatedName("XXXX"),
    ".tmp",
  ]);
}

/** Whether a wildcard picks no name in particular. */
export function matchesAnyName(name: string): boolean {
  return /^\*(\.\*)?$/.test(name);
}

/** `*`, `*.*` and `**\*` are ways to search a folder, and name no file in particular. */
export function searchedFiles(path: ShellWord): ShellWord {
  const pieces = piecesOf(path).map((piece) =>
    piece.kind === "glob" ? literal(piece.text) : piece,
  );
  const parts = splitPath(wordFrom(pieces));
  if (!parts || !matchesAnyName(parts.name)) return path;
  const above = splitPath(parts.folder);
  return listing(above?.name === "**" ? above.folder : parts.folder, [], true);
}

/** The files in or below a path, whose last name may be a wildcard. `names` are more wildcards. */
export function listing(path: ShellWord, names: string[], isFiltered: boolean): ShellWord {
  const parts = splitPath(path);
  const hasWildcard = parts !== undefined && /[*?]/.test(parts.name);
  const folders = [withWildcards(hasWildcard ? parts.folder : path)];
  const given = hasWildcard && names.length === 0 ? [parts.name] : names;
  const patterns = given.some(matchesAnyName) ? [] : given;
  const piece: Piece = { kind: "found", text: path.text, folders, isFiltered };
  return wordFrom([patterns.length > 0 ? { ...piece, isFiltered: true, names: patterns } : piece]);
}
