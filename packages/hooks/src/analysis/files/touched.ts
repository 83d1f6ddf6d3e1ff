import { paths } from "../../builtins.js";
import type { ToolCall } from "../../define/tools.js";
import { parsePatch } from "../patch/parse.js";
import { readOptions } from "../shell/options.js";
import { traceShell } from "../shell/parse.js";
import type { Place } from "../shell/place.js";
import type { Step } from "../shell/trace.js";
import type { ShellCommand } from "../shell/types.js";
import { opaque } from "../shell/words.js";
import { type Candidates, Folders, isFolderOnDisk } from "./folders.js";
import type { TouchedFile, TouchedFiles } from "./types.js";
import { type Target, targetsOf } from "./writers.js";

const NOT_A_FILE = /^\/dev\/(null|zero|stdout|stderr|tty|fd\/\d+)$/;
const UNKNOWN_FOLDER = "the folder that it runs in comes at run time";

/**
 * The files that a Bash or apply_patch call would change: every path of a patch, also of one sent through the shell,
 * redirections, and the common writers, following `cd`. What other programs or tools write is not seen.
 * It looks at the disk only to tell folders from files, and never throws.
 *
 * @example
 * const { files, opaque } = touchedFiles(input);
 * if (opaque.length > 0 || files.some(({ path }) => path.endsWith("/.env"))) throw new BlockError("Leave .env alone.");
 */
export function touchedFiles(input: ToolCall & { cwd: string }): TouchedFiles {
  const found: TouchedFiles = { files: [], opaque: [], hunks: [] };
  if (input.tool_name !== "Bash" && input.tool_name !== "apply_patch") return found;
  const { command } = Object(input.tool_input);
  try {
    if (typeof command !== "string") throw new TypeError("its command is not a string");
    if (input.tool_name === "Bash") addShell(found, command, paths.resolve(input.cwd));
    else addPatch(found, command, [paths.resolve(input.cwd)]);
  } catch (error) {
    found.opaque.push(
      opaque(
        typeof command === "string" ? command : input.tool_name,
        `it could not be read: ${error}`,
      ),
    );
  }
  const distinct = new Map(
    found.files.map((file) => [`${file.change} ${file.recursive} ${file.path}`, file]),
  );
  return { ...found, files: [...distinct.values()] };
}

function addPatch(found: TouchedFiles, text: string, folders: Candidates): void {
  const { hunks, error } = parsePatch(text);
  // Another version of Codex may accept it.
  if (error) found.opaque.push(opaque(text, `it is not a patch that we can read: ${error}`));
  const add = (written: string, change: TouchedFile["change"]): void => {
    // Codex drops tabs and CRs from a relative path. In an absolute one, only some versions do.
    const cleaned = written.replace(/[\t\r]/g, "");
    const readings = paths.isAbsolute(written)
      ? [written, cleaned].map((path) => paths.resolve(path))
      : folders.map((folder) => folder && paths.join(folder, cleaned, "."));
    for (const path of readings) {
      if (path) found.files.push({ path, change });
      else found.opaque.push(opaque(written, UNKNOWN_FOLDER));
    }
  };
  for (const hunk of hunks) {
    found.hunks.push(hunk);
    add(hunk.path, hunk.moveTo ? "delete" : hunk.change);
    if (hunk.moveTo) add(hunk.moveTo, "add");
  }
}

function addShell(found: TouchedFiles, line: string, cwd: string): void {
  const trace = traceShell(line);
  const folders = new Folders(cwd, line);
  found.opaque = [...trace.opaque];
  for (const step of trace.steps) {
    if ("writes" in step)
      addTarget(found, { word: step.writes, change: "write" }, step.place, folders);
    else if (/^apply_?patch$/.test(step.command.name)) addShellPatch(found, step, folders);
    else if (step.command.name === "mkdir") noteMadeFolders(step.command, step.place, folders);
    else
      for (const target of targetsOf(step.command)) addTarget(found, target, step.place, folders);
  }
}

function addShellPatch(
  found: TouchedFiles,
  { command, stdin, place }: Step & { command: ShellCommand },
  folders: Folders,
): void {
  const patch = command.args[0] ?? stdin;
  // Codex applies an unquoted heredoc unexpanded when it is the whole line, so what is written counts too.
  if (typeof patch === "object") addPatch(found, patch.text, folders.at(place));
  if (typeof patch === "string" || !patch.known)
    found.opaque.push(opaque(command.name, "some of the patch comes at run time"));
}

function noteMadeFolders({ args }: ShellCommand, place: Place, folders: Folders): void {
  for (const word of readOptions(args, "m|mode=").operands) {
    for (let path of folders.resolve(word, place)) {
      for (; path && !folders.made.has(path); path = paths.dirname(path)) folders.made.add(path);
    }
  }
}

function addTarget(found: TouchedFiles, target: Target, start: Place, folders: Folders): void {
  const { word, change, receives, via = [] } = target;
  if (word.known ? word.text === "" : word.text.startsWith(">(")) return;
  const place = via.reduce((from: Place, to) => ({ from, to, failed: false }), start);
  const add = (path: string, original: Candidates): void => {
    const movesFolder = original.some((source) => source && isFolderOnDisk(source));
    if (!NOT_A_FILE.test(path))
      found.files.push({
        path,
        change,
        ...((target.recursive || movesFolder) && { recursive: true }),
      });
  };
  for (const path of folders.resolve(word, place)) {
    if (path === undefined) {
      found.opaque.push(
        opaque(word.text, word.known ? UNKNOWN_FOLDER : "the path comes at run time"),
      );
    } else if (receives && (target.isFolder || folders.isFolder(path))) {
      for (const source of receives) {
        const nameIsKnown =
          source.known || (!source.splits && source.suffix?.includes("/") && !target.keepsPaths);
        const name = target.keepsPaths ? source.text : paths.basename(source.text);
        if (nameIsKnown) add(paths.join(path, name), folders.resolve(source, place));
        else found.opaque.push(opaque(source.text, "the path comes at run time"));
      }
    } else {
      add(
        path,
        receives?.[0] ? folders.resolve(receives[0], place) : change === "delete" ? [path] : [],
      );
    }
  }
}
