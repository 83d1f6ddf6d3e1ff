// Where the sources of a copy, a move or a link end up.

import type { ShellWord } from "../model/types.js";
import type { ProgramEffect } from "../programs/types.js";
import { escapeGlob } from "./glob.js";
import type { History } from "./history.js";
import { absolute, childOf, pathsFor } from "./paths.js";
import { globOfPath } from "./patterns.js";
import type { Target } from "./targets.js";

/** A source, and the word that names it. */
interface Origin {
  word: ShellWord;
  from: Target;
}

export interface Destination {
  to: Target;
  from?: Target;
}

/** What is written: `target` itself, the sources' names inside it, or both if it may be a folder. */
export function destinationsOf(
  target: Target,
  { sources = [], placement, file }: ProgramEffect,
  origins: Origin[],
  history: History,
  step: number,
): Destination[] {
  const onto: Destination[] = [{ to: target, from: origins[0]?.from }];
  // In `mv a *`, only a match that is a folder can take the others as sources.
  const isOtherMatch =
    sources.includes(file) && target.path !== undefined && !history.mayBeFolder(target.path);
  if (isOtherMatch) return [];
  // The matches of `folder/*` are destinations of their own.
  if (target.isListed && target.covers === "contents") return [];
  if (placement === "onto" || sources.length === 0 || target.isListed) return onto;

  const inside = origins.flatMap(({ word, from }): Destination[] => {
    if (from.isListed) return [];
    return [{ to: placedIn(target, word, from, placement === "paths"), from }];
  });
  const mustBeFolder = placement !== undefined || sources.length > 1 || /[\\/]$/.test(file.text);
  if (mustBeFolder) return inside;
  const { path } = target;
  if (path === undefined) return target.glob === undefined ? onto : [...onto, ...inside];
  if (history.isSureFolder(path, step)) return inside;
  return history.mayBeFolder(path) ? [...onto, ...inside] : onto;
}

function placedIn(folder: Target, word: ShellWord, source: Target, keepsPath: boolean): Target {
  const name = nameOf(word, source, keepsPath);
  const { path, written = path, lacksFolder } = folder;
  if (name !== undefined && written !== undefined) {
    const inner = childOf(written, name);
    return { path: absolute(inner), written: inner, covers: "path" };
  }

  const start = path === undefined ? (folder.glob ?? "**") : globOfPath(path);
  const lastName = source.glob?.slice(source.glob.lastIndexOf("/") + 1) ?? "*";
  let pattern = keepsPath ? "**" : lastName;
  if (name !== undefined) pattern = escapeGlob(name);
  return { glob: `${start.replace(/\/$/, "")}/${pattern}`, covers: "path", lacksFolder };
}

/** The name that a source gets in the folder, if that is known. */
function nameOf(word: ShellWord, source: Target, keepsPath: boolean): string | undefined {
  if (keepsPath) return word.known ? word.text : undefined;
  // `folder/.` stands for what the folder holds.
  if (/(^|\/)\.\.?\/*$/.test(word.text.slice(-10))) return ".";
  if (source.covers !== "path") return undefined;
  if (source.path !== undefined) return pathsFor(source.path).basename(source.path);
  const end = word.known ? `/${word.text}` : (word.suffix ?? "");
  return word.splits ? undefined : /\/([^/]+)\/?$/.exec(end)?.[1];
}
