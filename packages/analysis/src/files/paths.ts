// Paths of both kinds on any platform. Each absolute path shows by its own form which kind it is.

import type { PlatformPath } from "node:path";
import { isWindowsPath, paths } from "@codex-kit/protocol/internal";
import type { Shell } from "../model/types.js";

/** Node's path functions for this absolute path. */
export function pathsFor(path: string): PlatformPath {
  return isWindowsPath(path) ? paths.win32 : paths.posix;
}

export function absolute(path: string): string {
  // This names a device, such as a whole disk.
  if (path.startsWith("\\\\.\\")) return path;
  if (isWindowsPath(path)) return paths.win32.resolve(path);
  return path.startsWith("/") ? paths.posix.resolve(path) : paths.resolve(path);
}

/**
 * A path as a shell takes it, with forward slashes.
 *
 * @param cwd The folder in which the call starts, which tells whether it is on Windows.
 */
export function withSlashes(text: string, shell: Shell, cwd: string): string {
  const isOnWindows = isWindowsPath(cwd);
  if (shell === "bash" && !isOnWindows) return text;
  return text.replaceAll("\\", "/");
}

/** Puts a folder in front of a relative path, and leaves any `..` in place. */
export function within(folder: string | undefined, path: string, shell: Shell): string | undefined {
  const isOnWindows = folder !== undefined && isWindowsPath(folder);
  if (isOnWindows || shell === "powershell") {
    const plain = path.replace(/^\/\/\?\/(?=[a-z]:)/i, "");
    if (isWindowsPath(plain)) return plain.endsWith(":") ? `${plain}/` : plain;
    if (/^\/\/[^/]/.test(path)) return path.replaceAll("/", "\\");
  }
  if (!path.startsWith("/")) return folder && `${folder}/${path}`;
  if (!isOnWindows) return path;
  if (shell !== "bash") return paths.win32.resolve(folder, path);
  // Git Bash writes the drive C: as /c, and WSL as /mnt/c. Any other path is in their own tree.
  const [mount, drive] = /^(?:\/mnt)?\/([a-z])(?:\/|$)/i.exec(path) ?? [];
  return mount && drive ? `${drive.toUpperCase()}:/${path.slice(mount.length)}` : path;
}

/** The names along an absolute path. The first is the drive, or else empty. */
export function namesOf(path: string): string[] {
  const [first = "", ...rest] = path.split(isWindowsPath(path) ? /[\\/]/ : "/");
  return [first, ...rest.filter((name) => name !== "")];
}

/** The path of an entry of a folder. It is much quicker than `join`, which also normalises. */
export function childOf(folder: string, name: string): string {
  const { sep } = pathsFor(folder);
  return folder.endsWith(sep) ? folder + name : folder + sep + name;
}

export function parentOf(path: string): string | undefined {
  const parent = pathsFor(path).dirname(path);
  return parent === path ? undefined : parent;
}
