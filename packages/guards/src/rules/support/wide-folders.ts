// The folders that must never be deleted as a whole. Every path here is comparable.
import type { Analysis } from "@codex-kit/hooks/files";
import { isInside } from "@codex-kit/protocol/internal";
import { comparable, parentOf, temporaryFolders } from "../../paths.js";

/** The root, a Windows drive, and a drive as WSL, Git Bash or macOS mounts it. */
const ROOT = /^(\/|[a-z]:|\/mnt\/[a-z]|\/[cd]|\/volumes\/[^/]+)$/;

/** Folders in which every entry belongs to the operating system. */
const CORE_FOLDER =
  /^(\/(bin|sbin|boot|dev|etc|lib(32|64)?|proc|sys|system(\/library)?|usr(\/(bin|sbin|lib(32|64)?))?)|[a-z]:\/windows(\/(system32|syswow64))?)$/;

const SYSTEM_FOLDER =
  /^(\/(home|users|media|mnt|opt(\/homebrew)?|run|snap|srv|nix(\/store)?|var(\/(lib(\/(docker|containerd|dpkg|rpm|mysql|postgresql|mongodb))?|log|db|cache|spool|www|folders))?|usr\/local\/(bin|lib|share|etc)|applications|library|private|volumes)|[a-z]:\/(users|program files( \(x86\))?|programdata|boot|recovery))$/;

const HOME = /^(\/root|\/var\/root|\/home\/[^/]+|([a-z]:|\/mnt\/[a-z]|\/[cd])?\/users\/[^/]+)$/;

/** The folders of a home that hold a person's own files, or the settings of all their programs. */
const PERSONAL_FOLDER =
  /\/(documents|desktop|downloads|pictures|music|movies|videos|library|onedrive|appdata(\/(local(\/temp)?|roaming))?|\.config|\.local(\/share)?)$/;

export function isHome(call: Analysis, path: string): boolean {
  return path === comparable(call.home) || HOME.test(path);
}

/** Whether any of the files in this folder may be vital, however few are picked. */
export function isCoreFolder(path: string): boolean {
  return path === "/" || CORE_FOLDER.test(path);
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
  if (CORE_FOLDER.test(onDrive) || SYSTEM_FOLDER.test(onDrive)) return "a system folder";

  const roots = call.roots.map(comparable);
  if (roots.includes(path)) return "the project";
  if (roots.some((root) => isInside(root, path))) return "a folder above the project";
  if (isInside(comparable(call.home), path)) return "a folder above the home";

  const personal = PERSONAL_FOLDER.exec(path);
  if (personal && isHome(call, path.slice(0, personal.index))) return "a main folder of a home";
  return CORE_FOLDER.test(parentOf(path)) ? "a part of the operating system" : undefined;
}
