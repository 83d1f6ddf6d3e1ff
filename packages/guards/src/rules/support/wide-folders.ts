// The folders that must never be deleted as a whole. Every path here is comparable.
import type { Analysis } from "@codex-kit/hooks/files";
import { isInside } from "@codex-kit/protocol/internal";
import { comparable, parentOf, temporaryFolders } from "../../paths.js";

/** The root, a Windows drive, and a drive as WSL, Git Bash or macOS mounts it. */
const ROOT = /^(\/|[a-z]:|\/mnt\/[a-z]|\/[cd]|\/volumes\/[^/]+)$/;

/** Folders in which every entry belongs to the operating system. */
const CORE_FOLDERS = [
  "/bin",
  "/boot",
  "/dev",
  "/etc",
  "/lib",
  "/lib32",
  "/lib64",
  "/proc",
  "/sbin",
  "/sys",
  "/system",
  "/system/library",
  "/usr",
  "/usr/bin",
  "/usr/lib",
  "/usr/lib32",
  "/usr/lib64",
  "/usr/sbin",
  "c:/windows",
  "c:/windows/system32",
  "c:/windows/syswow64",
];

const SYSTEM_FOLDERS = [
  "/applications",
  "/home",
  "/library",
  "/media",
  "/mnt",
  "/nix",
  "/nix/store",
  "/opt",
  "/opt/homebrew",
  "/private",
  "/run",
  "/snap",
  "/srv",
  "/users",
  "/usr/local/bin",
  "/usr/local/etc",
  "/usr/local/lib",
  "/usr/local/share",
  "/var",
  "/var/cache",
  "/var/db",
  "/var/folders",
  "/var/lib",
  "/var/lib/containerd",
  "/var/lib/docker",
  "/var/lib/dpkg",
  "/var/lib/mongodb",
  "/var/lib/mysql",
  "/var/lib/postgresql",
  "/var/lib/rpm",
  "/var/log",
  "/var/spool",
  "/var/www",
  "/volumes",
  "c:/boot",
  "c:/program files",
  "c:/program files (x86)",
  "c:/programdata",
  "c:/recovery",
  "c:/users",
];

const HOME = /^(\/root|\/var\/root|\/home\/[^/]+|([a-z]:|\/mnt\/[a-z]|\/[cd])?\/users\/[^/]+)$/;

/** The folders of a home that hold a person's own files, or the settings of all their programs. */
const PERSONAL_FOLDERS = [
  "/.config",
  "/.local",
  "/.local/share",
  "/appdata",
  "/appdata/local",
  "/appdata/local/temp",
  "/appdata/roaming",
  "/desktop",
  "/documents",
  "/downloads",
  "/library",
  "/movies",
  "/music",
  "/onedrive",
  "/pictures",
  "/videos",
];

/** In the lists, `c:` stands for any drive. */
function isAmong(folders: string[], path: string): boolean {
  return folders.includes(path.replace(/^[a-z]:/, "c:"));
}

export function isHome(call: Analysis, path: string): boolean {
  return path === comparable(call.home) || HOME.test(path);
}

/** Whether any of the files in this folder may be vital, however few are picked. */
export function isCoreFolder(path: string): boolean {
  return path === "/" || isAmong(CORE_FOLDERS, path);
}

/** Whether the machine cannot start, or nobody can log in, once this file is overwritten. */
export function isVitalFile(path: string): boolean {
  return /^\/(etc\/(passwd|group|g?shadow|sudoers|fstab)|boot\/.+)$/.test(path);
}

/** Says what a folder is, such as "the project", if it must not be deleted as a whole. */
export function describeWideFolder(call: Analysis, path: string): string | undefined {
  if (ROOT.test(path)) return "the root of a file system";
  if (isHome(call, path)) return "a home folder";
  if (temporaryFolders(call).includes(path)) return "the temporary folder of every program";
  // WSL and Git Bash mount the drive C: as /mnt/c and /c.
  const onDrive = path.replace(/^(?:\/mnt)?\/([a-z])(?=\/)/, "$1:");
  if (isAmong(CORE_FOLDERS, onDrive) || isAmong(SYSTEM_FOLDERS, onDrive)) return "a system folder";

  const roots = call.roots.map(comparable);
  if (roots.includes(path)) return "the project";
  if (roots.some((root) => isInside(root, path))) return "a folder above the project";
  if (isInside(comparable(call.home), path)) return "a folder above the home";

  const personal = PERSONAL_FOLDERS.find((folder) => path.endsWith(folder));
  if (personal && isHome(call, path.slice(0, -personal.length))) return "a main folder of a home";
  return isAmong(CORE_FOLDERS, parentOf(path)) ? "a part of the operating system" : undefined;
}
