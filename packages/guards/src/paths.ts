// The ready rules compare paths in one form, so that each of them works on every platform.

import type { Analysis, NamedFile } from "@codex-kit/hooks/files";
import { isInside } from "@codex-kit/protocol/internal";

/** With forward slashes, none at the end, and in lower case, which macOS and Windows ignore. */
export function comparable(path: string): string {
  const isWindowsPath = /^([a-z]:|\\\\)/i.test(path);
  const slashed = isWindowsPath ? path.replaceAll("\\", "/") : path;
  const trimmed = slashed.length > 1 && slashed.endsWith("/") ? slashed.slice(0, -1) : slashed;
  // On macOS, these three folders are links into /private.
  return trimmed.toLowerCase().replace(/^\/private(?=\/(tmp|var|etc)(\/|$))/, "");
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The comparable paths of a file: as written, and with its links resolved. */
export function pathsOf({ word, path, realPath }: NamedFile): string[] {
  // The analysis does not know where another user's home is, and for the rules any home will do.
  if (path === undefined && /^~[a-z]/i.test(word)) return [comparable(`/home/${word.slice(1)}`)];
  return [path, realPath].filter((one) => one !== undefined).map(comparable);
}

/** All that says which files are meant. Where a glob picks some files of a folder, that is the glob. */
export function patternsOf(file: NamedFile): string[] {
  if (file.glob === undefined) return pathsOf(file);
  const glob = comparable(file.glob);
  return file.covers === "some" ? [glob] : [...pathsOf(file), glob];
}

export function temporaryFolders(call: Analysis): string[] {
  return [comparable(call.temporaryFolder), "/tmp", "/var/tmp"];
}

/** Whether a path lies in a temporary folder, and not in a project or a home that is kept there. */
export function isScratch(call: Analysis, path: string): boolean {
  const temporary = temporaryFolders(call).find((folder) => isInside(path, folder));
  if (temporary === undefined) return false;
  const kept = [...call.roots, call.home].map(comparable);
  // On Windows, the temporary folder itself lies inside the home.
  return !kept.some((folder) => isInside(path, folder) && isInside(folder, temporary));
}

/** Whether a path lies among the sample files of tests, which are nobody's settings or history. */
export function isFixture(call: Analysis, path: string): boolean {
  const root = call.roots.map(comparable).find((folder) => isInside(path, folder));
  return /\/(fixtures?|__fixtures__|testdata)\//.test(path.slice(root?.length));
}
