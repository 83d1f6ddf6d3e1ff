import { isInside } from "@codex-kit/protocol/internal";
import { analyseCall, type CallInput } from "../files/analyse.js";
import { type Disk, diskOf } from "../files/disk.js";
import type { Provenance } from "../files/effects.js";
import { absolute } from "../files/paths.js";
import { isGiven } from "../model/options.js";
import type { TouchedFile, TouchedFiles } from "../model/touched.js";
import type { Analysis, FileEffect, Opaque } from "../model/types.js";
import type { ShellOptions } from "../readers/options.js";
import { opaque } from "../readers/trace.js";

/**
 * Users' guards often deny whatever `touchedFiles` calls opaque. So a path that comes at run time is
 * opaque only for these writers and for redirections. Other programs add only the paths that are named.
 */
const REPORTS_DOUBT =
  /^(tee|touch|truncate|shred|unlink|rmdir|rm|cp|install|ln|mv|sed|perl|sort|dd|find|git rm|git mv)$/;

/**
 * The files that a Bash or apply_patch call would change: every path of a patch, also of one sent
 * through the shell, redirections, and the paths given to the programs that we have a definition of,
 * following `cd`. No call makes it throw. To ask about particular files, use `changes`.
 *
 * @example
 * const { files, opaque } = touchedFiles(input);
 * if (opaque.length > 0 || files.some(({ path }) => path.endsWith("/.env"))) {
 *   throw new BlockError("Leave .env alone.");
 * }
 */
export function touchedFiles(input: CallInput, options?: ShellOptions): TouchedFiles;
/** The files that a call would change. This form suits `inputs.map(touchedFiles)`. */
export function touchedFiles(input: CallInput): TouchedFiles;
export function touchedFiles(input: CallInput, options?: ShellOptions): TouchedFiles {
  // `map` passes an index as the second argument.
  const given = typeof options === "object" ? { ...options } : {};
  const { analysis, provenance: provenanceByFile } = analyseCall(input, given, "changes");
  const disk = diskOf(analysis);
  const files = new Map<string, TouchedFile>();
  const doubts = new Map<string, Opaque>();

  for (const effect of analysis.effects) {
    if (effect.how === "folder" || effect.how === "permissions") continue;
    const provenance = provenanceByFile.get(effect) as Provenance;
    const doubt = doubtAbout(effect, provenance);
    if (doubt) doubts.set(`${doubt.why} ${doubt.text}`, doubt);

    const path = doubt ? undefined : listedPath(effect, provenance);
    if (path === undefined) continue;
    const file: TouchedFile = {
      path: inProject(path, analysis, disk),
      change: changeOf(effect, provenance),
    };
    if (isWholeFolder(effect, provenance, disk)) file.recursive = true;
    files.set(`${file.change} ${file.recursive} ${file.path}`, file);
  }
  return {
    files: [...files.values()],
    opaque: [...analysis.opaque, ...doubts.values()],
    hunks: analysis.hunks,
  };
}

function reportsDoubt({ origin }: Provenance): boolean {
  return origin === undefined || REPORTS_DOUBT.test(origin);
}

function doubtAbout(effect: FileEffect, provenance: Provenance): Opaque | undefined {
  const { target, origin } = provenance;
  if (target.isListed || !reportsDoubt(provenance) || isUsualRead(effect, provenance))
    return undefined;

  const text = effect.word || (effect.command?.name ?? "");
  if (effect.doubt === "option")
    return opaque(text, "an option that writes it may come at run time");
  if (target.lacksFolder) return opaque(text, "the folder that it runs in comes at run time");
  const isPicked =
    (origin === "find" && effect.kind === "delete") || target.isFound || effect.covers !== "path";
  const isCopied = effect.source !== undefined;
  if (effect.path !== undefined && (!isPicked || isCopied)) return undefined;
  return opaque(text, "the path comes at run time");
}

/** `sed -n 1,9p $file` is how files are commonly read, though the word could hold `-i` too. */
function isUsualRead({ doubt, path, command }: FileEffect, { origin }: Provenance): boolean {
  if (origin !== "sed" || doubt !== "option" || path !== undefined || !command) return false;
  return isGiven(command, "-n");
}

function listedPath(effect: FileEffect, provenance: Provenance): string | undefined {
  const { target } = provenance;
  if (effect.doubt || provenance.effect?.isImplied || target.isFound) return undefined;
  if (!target.isListed) return effect.path;
  // Bash makes a file with the name of a glob that matches nothing.
  const createsFile = effect.kind === "write" && effect.how !== "edit" && effect.covers === "path";
  return createsFile && target.written ? absolute(target.written) : undefined;
}

function changeOf(
  { kind, how, exists }: FileEffect,
  { effect }: Provenance,
): TouchedFile["change"] {
  if (kind === "delete") return "delete";
  if (how === "edit") return "update";
  if (effect) return "write";
  // A patch that adds a file replaces one that is already there.
  return exists ? "update" : "add";
}

function isWholeFolder(file: FileEffect, provenance: Provenance, disk: Disk): boolean {
  const { effect } = provenance;
  if (!effect) return false;
  if (file.covers !== "path") return true;

  const original = file.source ?? file.path;
  const isFolder = original !== undefined && disk.isFolder(original);
  if (file.how === "move") return isFolder;
  if (file.kind === "delete") return isFolder || effect.recursive === true;
  return effect.recursive === true && (isFolder || reportsDoubt(provenance));
}

/** When Codex is started through a link, `cwd` goes through it, and the project's root does not. */
function inProject(path: string, { cwd, root }: Analysis, disk: Disk): string {
  if (isInside(cwd, root) || !isInside(disk.realPath(cwd), root)) return path;
  const real = disk.realPath(path, false);
  return isInside(real, root) ? real : path;
}
