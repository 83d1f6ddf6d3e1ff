import { fs, paths } from "./builtins.js";
import { isWindowsPath } from "./windows-path.js";

/** Whether a path is the folder or lies below it. Both are absolute, and have no `.` or `..`. */
export function isInside(path: string, folder: string): boolean {
  if (!isWindowsPath(folder)) return startsWithFolder(path, folder);
  return startsWithFolder(asWindowsCompares(path), asWindowsCompares(folder));
}

function startsWithFolder(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

function asWindowsCompares(path: string): string {
  return path.replaceAll("\\", "/").toLowerCase();
}

/** The path with every link resolved. The end of it does not have to exist yet. */
export function realPathOf(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync.native(path);
  if (paths.dirname(path) === path) return path;
  return inRealFolder(path);
}

/** The path with the links to its folder resolved. A file that is itself a link keeps its name. */
export function inRealFolder(path: string): string {
  return paths.join(realPathOf(paths.dirname(path)), paths.basename(path));
}

/** The folder and each one above it, nearest first. */
export function ancestors(folder: string): string[] {
  const folders = [folder];
  for (let last = folder; paths.dirname(last) !== last; last = paths.dirname(last)) {
    folders.push(paths.dirname(last));
  }
  return folders;
}
