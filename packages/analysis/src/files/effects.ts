// Turns the steps of a trace, whose files are words, into effects on paths.

import type { Command } from "../model/command.js";
import { isGiven } from "../model/options.js";
import type { PatchHunk } from "../model/patch.js";
import type { Analysis, FileEffect, NamedFile, ShellWord } from "../model/types.js";
import type { ProgramEffect } from "../programs/types.js";
import { LimitError, whyUnreadable } from "../readers/limits.js";
import { parsePatch } from "../readers/patch/parse.js";
import { excerptOf, opaque, type PlacedActions, type Step } from "../readers/trace.js";
import { destinationsOf } from "./destinations.js";
import type { Disk } from "./disk.js";
import type { Folders } from "./folders.js";
import { History } from "./history.js";
import { effectsOnFiles, withMatchesAsSources } from "./operands.js";
import { targetsInPatch } from "./patch-paths.js";
import { type Target, Targets, withNames } from "./targets.js";

const MAX_FILES = 50_000;
/** How many files each further command may name, once a line is past that limit. */
const MIN_FILES = 20;
/** `/dev/null` and its like, and Windows' `NUL`. */
const NOT_A_FILE =
  /^(\/dev\/(null|zero|u?random|std(in|out|err)|tty|fd\/\d+)|[A-Z]:\\(dev\\null|(.*\\)?(nul|NUL)))$/;

/** How an entry of `effects` or `mentions` came about. */
export interface Provenance {
  target: Target;
  /** It is missing for a file of a patch. */
  effect?: ProgramEffect;
  /** As in `Step`. */
  origin?: string;
}

/** Fills the `effects`, `mentions`, `texts` and `hunks` of an analysis. */
export class EffectCollector {
  readonly provenance = new Map<NamedFile, Provenance>();
  readonly #analysis: Analysis;
  readonly #disk: Disk;
  readonly #history: History;
  readonly #targets: Targets;
  /** Whether reads and mentions are left out. */
  readonly #onlyChanges: boolean;
  #stepIndex = 0;
  #files = 0;
  #mostFiles = MAX_FILES;

  constructor(analysis: Analysis, disk: Disk, onlyChanges: boolean) {
    this.#analysis = analysis;
    this.#disk = disk;
    this.#history = new History(disk);
    this.#targets = new Targets(analysis, disk, this.#history);
    this.#onlyChanges = onlyChanges;
  }

  /** Call it for each step of the trace, in order. A step that is past a limit becomes opaque. */
  addStep(step: Step): void {
    this.#mostFiles = Math.max(MAX_FILES, this.#files + MIN_FILES);
    try {
      this.#readStep(step);
    } catch (error) {
      const { program = "", args = [] } = step.command ?? {};
      this.#analysis.opaque.push(
        opaque(excerptOf([{ text: program }, ...args]), whyUnreadable(error)),
      );
    }
    this.#stepIndex++;
  }

  #readStep(step: Step): void {
    const { command, actions } = step;
    if (command && actions && !this.#onlyChanges) this.#addActions(step, command, actions());
    const effects = step.effects().flatMap((effect) => {
      return this.#isWanted(effect) ? effectsOnFiles(effect, step.context) : [];
    });
    if (effects.length > 0 || step.patch) {
      const folders = this.#targets.folders.at(step.context.directory);
      const first = this.#analysis.effects.length;
      for (const effect of effects) this.#addEffect(effect, folders, step);
      if (step.patch) this.#addShellPatch(step.patch, folders, step);
      // The shell expands all the words of a command before it runs, so these count only from now.
      for (const effect of this.#analysis.effects.slice(first)) this.#addToHistory(effect, step);
    }
  }

  /** Places a command and its actions. This comes before its effects have changed the history. */
  #addActions(step: Step, command: Command, { actions, directory }: PlacedActions): void {
    const { context } = step;
    command.folders = this.#targets.folders.at(context.directory);
    const resolve = (word: ShellWord) => this.#targets.of(word, command.folders, context.shell);
    const kindOf = (word: ShellWord) => {
      const path = resolve(word)[0]?.path;
      if (path === undefined || this.#disk.kindOf(path) === "missing") return "missing";
      return this.#disk.isFolder(path) ? "folder" : "file";
    };

    for (const { onlyIf, ...action } of actions) {
      if (onlyIf && !onlyIf(kindOf)) continue;
      const named = (action.files ?? []).flatMap((file) =>
        effectsOnFiles({ kind: "mention", file }, context),
      );
      const files = named.flatMap((effect) => {
        const { file } = effect;
        return resolve(file).map((target) =>
          this.#describe(file.text, { target, effect }, true, step),
        );
      });
      // A word of a program with no record, as in `tool completion bash`, starts no shell.
      if (action.kind === "opens-shell" && context.isSuspected) continue;
      const certainty = action.doubt || context.isSuspected ? "unknown" : "yes";
      const folders = this.#targets.folders.at(directory);
      this.#analysis.actions.push({ ...action, command, certainty, files, folders });
    }
  }

  addPatch(text: string, folders: Folders, step?: Step): void {
    const { hunks, error } = parsePatch(text);
    // Another version of Codex may accept it.
    if (error)
      this.#analysis.opaque.push(opaque(text, `it is not a patch that we can read: ${error}`));

    for (const hunk of hunks) this.#addHunk(hunk, folders, step);
  }

  #addHunk(hunk: PatchHunk, folders: Folders, step: Step | undefined): void {
    this.#analysis.hunks.push(hunk);
    const add = (word: string, change: Pick<FileEffect, "kind" | "how" | "source">): Target[] => {
      const targets = targetsInPatch(word, folders);
      const followsLink = change.kind === "write";
      for (const target of targets) {
        const file = this.#describe(word, { target }, followsLink, step);
        this.#push(Object.assign(file, change, { exists: this.#exists(target) }), step);
      }
      return targets;
    };

    let written: Target[] = [];
    if (hunk.moveTo) {
      const [source] = add(hunk.path, { kind: "delete", how: "move" });
      written = add(hunk.moveTo, { kind: "write", how: "move", source: source?.path });
    } else if (hunk.change === "delete") {
      add(hunk.path, { kind: "delete" });
    } else if (hunk.change === "add") {
      written = add(hunk.path, { kind: "write" });
    } else {
      written = add(hunk.path, { kind: "write", how: "edit" });
    }
    this.#addText(hunk.addedLines.join("\n"), written, step);
  }

  #addShellPatch(patch: ShellWord, folders: Folders, step: Step): void {
    // Codex applies an unquoted heredoc unexpanded when it is the whole line, so what is written counts too.
    if (patch.known || patch.text.includes("***")) this.addPatch(patch.text, folders, step);
    if (!patch.known && !step.context.isSuspected) {
      this.#analysis.opaque.push(
        opaque(step.command?.name ?? "", "some of the patch comes at run time"),
      );
    }
  }

  #isWanted({ kind }: ProgramEffect): boolean {
    return !this.#onlyChanges || kind === "write" || kind === "delete";
  }

  #addEffect(effect: ProgramEffect, folders: Folders, step: Step): void {
    const { file, sources, text } = effect;
    const resolve = (word: ShellWord): Target[] =>
      this.#targets.of(word, folders, step.context.shell);
    const targets = resolve(file).filter(
      ({ path }) => path === undefined || !NOT_A_FILE.test(path),
    );
    const { directory, shell } = step.context;
    for (const target of targets.filter(({ path }) => path === undefined)) {
      if (target.pathIfEmpty !== undefined) continue;
      Object.assign(target, this.#targets.afterEmptyCd(file, directory, shell));
    }

    const matches = targets.filter(({ path, isListed }) => path !== undefined && !isListed);
    // The last of several matches is the destination. Each also counts as a lone destination below,
    // since Bash reads `**` as `*` and the other files may be gone by then.
    if (sources && file.splits && matches.length > 1 && !sources.includes(file)) {
      const all = withMatchesAsSources(effect).filter((one) => this.#isWanted(one));
      for (const one of all) this.#addEffect(one, folders, step);
    }

    if (sources) {
      const origins = sources.flatMap((word) => resolve(word).map((from) => ({ word, from })));
      for (const target of targets) {
        const destinations = destinationsOf(
          target,
          effect,
          origins,
          this.#history,
          this.#stepIndex,
        );
        for (const { to, from } of destinations) this.#addFile(to, effect, step, from);
      }
    } else {
      const isRead = effect.kind === "read";
      const movedFrom = isRead ? targets.flatMap((one) => this.#beforeMove(one)) : [];
      const covered = [...targets, ...movedFrom].flatMap((one) => this.#withCoverage(one, effect));
      for (const target of covered) this.#addFile(target, effect, step);
    }
    if (text) this.#addText(text.text, targets, step);
  }

  /** To read a file that the line has moved is to read the file that it was. */
  #beforeMove({ path, covers, isFound, isListed }: Target): Target[] {
    const origin = path === undefined || isListed ? undefined : this.#history.originOf(path);
    return origin === undefined ? [] : [{ path: origin, written: origin, covers, isFound }];
  }

  /** Applies what a record says about the files in a folder, unless the target is a plain file. */
  #withCoverage(target: Target, effect: ProgramEffect): Target[] {
    const { covers = "path", names } = effect;
    // A file that git restores, for one, may be missing now. Its extension shows that it is no folder.
    const isMissingFile =
      effect.kind === "write" &&
      !names &&
      !effect.isImplied &&
      !this.#exists(target) &&
      /\.\w+$/.test(target.written ?? "");
    if (covers === "some" && isMissingFile) return [target];
    if (covers === "path" || target.isListed || this.#isPlainFile(target)) return [target];
    if (target.isFound) return [covers === "some" ? { ...target, covers } : target];
    return withNames({ ...target, covers }, names);
  }

  #addFile(target: Target, effect: ProgramEffect, step: Step, source?: Target): void {
    const { kind, how } = effect;
    // Deleting or replacing a link leaves its target alone, unless a slash leads through it.
    const replacesEntry = kind === "delete" || how === "link" || how === "move";
    const followsLink =
      !replacesEntry || target.covers !== "path" || /\/\.?$/.test(target.written ?? "");
    const file = this.#describe(
      effect.file.text,
      { target, effect, origin: step.origin },
      followsLink,
      step,
    );
    const isDeep = how === "move" || (effect.recursive === true && how !== "folder");
    file.recursive =
      target.isFound === true ||
      (target.isDeep === true && kind === "delete") ||
      (isDeep && !this.#isPlainFile(source ?? target));

    if (kind === "mention") {
      this.#analysis.mentions.push(file);
      return;
    }
    const exists = this.#exists(target);
    const entry: FileEffect = Object.assign(file, { kind, exists });
    if (how) entry.how = how;
    if (source?.path !== undefined) entry.source = source.path;
    if (effect.reach) entry.reach = effect.reach;
    if (effect.doubt) entry.doubt = effect.doubt;
    this.#push(entry, step);
  }

  #describe(word: string, provenance: Provenance, followsLink: boolean, step?: Step): NamedFile {
    if (++this.#files > this.#mostFiles) {
      throw new LimitError(`it names more than the limit of ${MAX_FILES} files`);
    }
    const { target, effect } = provenance;
    const { path, written, glob, pathIfEmpty, covers } = target;
    const file: NamedFile = { word, covers, recursive: false };
    if (path !== undefined) {
      file.path = path;
      const realPath = this.#disk.realPath(written ?? path, followsLink);
      if (realPath !== path) file.realPath = realPath;
    }
    if (glob !== undefined) file.glob = glob;
    if (pathIfEmpty !== undefined) file.pathIfEmpty = pathIfEmpty;
    if (target.emptyWord !== undefined) file.emptyWord = target.emptyWord;
    if (target.isListed) file.isListed = true;
    if (target.isFound) file.isFound = true;
    if (target.isPickedByName) file.isPickedByName = true;
    if (effect) file.argument = effect.file;
    if (effect?.isImplied) file.isImplied = true;
    if (effect?.excludedNames) file.excludedNames = effect.excludedNames;
    if (step?.command) file.command = step.command;
    this.provenance.set(file, provenance);
    return file;
  }

  #push(effect: FileEffect, step: Step | undefined): void {
    if (step?.context.isSuspected) effect.doubt = "wrapper";
    this.#analysis.effects.push(effect);
    // Without the way back to its command, an analysis has no circle and can be written as JSON.
    step?.command?.effects.push({ ...effect, command: undefined });
  }

  #addText(text: string, targets: Target[], step: Step | undefined): void {
    if (text === "") return;
    for (const path of new Set(targets.map((target) => target.path))) {
      this.#analysis.texts.push({ text, path, command: step?.command });
    }
  }

  /** Notes what an effect does to the disk, for the steps that follow. */
  #addToHistory(file: FileEffect, { context, command }: Step): void {
    const { kind, how, path, covers, doubt } = file;
    const { target, effect } = this.provenance.get(file) as Provenance;
    if (kind === "read" || (target.isListed && covers === "path")) return;
    // After either of these, a later `cd` into the folder may fail.
    if (kind === "delete" || how === "permissions") {
      const isOnlyFiles = path === undefined && !file.recursive && file.reach !== "empty-folder";
      if (!isOnlyFiles) this.#history.noteRemoval(path, this.#stepIndex);
      return;
    }
    if (path === undefined || covers !== "path") return;

    if (how === "folder" && !doubt) {
      const makesParents =
        effect?.recursive === true ||
        (command !== undefined && isGiven(command, "-p", "--parents"));
      this.#history.noteFolder(path, makesParents, this.#stepIndex, context.branch);
    }
    const [linked, other] = effect?.sources ?? [];
    const isOneKnownLink = how === "link" && linked?.known && !other;
    if (isOneKnownLink) {
      const link = { path: file.realPath ?? path, target: linked.text };
      this.#analysis.links.push(link);
      this.#disk.addLink(link);
    }
    if (how === "move" && file.source !== undefined) this.#history.noteMove(file.source, path);
    this.#history.noteWrite(path);
  }

  #exists({ path }: Target): boolean {
    return path !== undefined && this.#disk.kindOf(path) !== "missing";
  }

  #isPlainFile({ path }: Target): boolean {
    return path !== undefined && this.#disk.targetKindOf(path) === "file";
  }
}
