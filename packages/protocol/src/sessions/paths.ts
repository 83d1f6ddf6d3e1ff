// A session may come from another platform than the one that reads it, and this package also runs
// where node:path does not exist. So a path is handled in the style in which it is written.
import { isWindowsPath, windowsRootOf } from "../support/windows-path.js";

/** The folder that a call's `workdir` names, seen from the turn's folder. */
export function resolveFolder(base?: string, workdir?: string): string | undefined {
  if (!workdir) return base;
  const folder = workdir.startsWith("file://") ? pathOfUrl(workdir) : workdir;
  const isAbsolute = folder.startsWith("/") || isWindowsPath(folder);
  if (isAbsolute) return normalise(folder);
  if (base === undefined) return undefined;
  return normalise(`${base}/${folder}`);
}

function normalise(path: string): string {
  const isWindows = isWindowsPath(path);
  const root = windowsRootOf(path)?.replace("/", "\\") ?? "/";
  const names: string[] = [];
  for (const name of path.slice(root.length).split(isWindows ? /[\\/]/ : "/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return root + names.join(isWindows ? "\\" : "/");
}

function pathOfUrl(url: string): string {
  let path = url.slice("file://".length);
  try {
    path = decodeURIComponent(path);
  } catch {
    // The name is not UTF-8, so its escapes are the best text that there is for it.
  }
  if (!path.startsWith("/")) return `\\\\${path}`;
  return isWindowsPath(path.slice(1)) ? path.slice(1) : path;
}
