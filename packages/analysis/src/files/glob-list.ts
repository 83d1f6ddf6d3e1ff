// A user's list of globs, tied to the folders of one call.

import { isWindowsPath } from "@codex-kit/protocol/internal";
import type { Analysis, Certainty } from "../model/types.js";
import type { Disk } from "./disk.js";
import {
  expandAlternatives,
  type Glob,
  includes,
  overlaps,
  parseGlob,
  type Segment,
  STAR,
} from "./glob.js";
import { namesOf } from "./paths.js";

/**
 * One glob or several. A glob is relative to the project's root unless it starts with `/`, `~/` or
 * `**`. In a list, one that starts with `!` excludes.
 */
export type Globs = string | readonly string[];

interface ParsedGlob {
  start: "root" | "home" | "absolute";
  segments: Segment[];
}

const PARSED = /*@__PURE__*/ new Map<string, ParsedGlob[]>();
const MAX_PARSED = 10_000;

export function checkGlobs(globs: Globs): readonly string[] {
  const list = typeof globs === "string" ? [globs] : globs;
  const isGlob = (glob: unknown): boolean =>
    typeof glob === "string" && glob !== "" && glob !== "!";
  if (!Array.isArray(list) || !list.every(isGlob)) {
    throw new TypeError(
      `Expected a glob such as "src/**", or a list of them, but got ${JSON.stringify(globs)}.`,
    );
  }
  return list;
}

export class GlobList {
  readonly #included: Glob[] = [];
  readonly #excluded: Glob[] = [];
  readonly #ignoresCase: boolean;

  constructor(
    globs: readonly string[],
    analysis: Pick<Analysis, "roots" | "home" | "cwd" | "shell">,
    disk: Pick<Disk, "realPath">,
  ) {
    const { roots, home, cwd, shell } = analysis;
    this.#ignoresCase =
      shell === "powershell" || isWindowsPath(cwd) || process.platform === "darwin";
    const homes = [...new Set([home, disk.realPath(home)])];
    const starts = {
      root: roots.map((root) => this.ofPath(root)),
      home: homes.map((one) => this.ofPath(one)),
      absolute: [[]],
    };

    for (const glob of globs) {
      const isExclusion = glob.startsWith("!");
      const list = isExclusion ? this.#excluded : this.#included;
      const text = this.fold(isExclusion ? glob.slice(1) : glob);
      for (const { start, segments } of parseUserGlob(text)) {
        // A parsed glob has `..` only at its start. Each takes a name off the folder, up to the root.
        const levelsUp = segments.lastIndexOf("..") + 1;
        for (const folder of starts[start]) {
          const above = folder.slice(0, Math.max(1, folder.length - levelsUp));
          list.push([...above, ...segments.slice(levelsUp)]);
        }
      }
    }
  }

  /** The names along a path, in the form in which they are compared. */
  ofPath(path: string): string[] {
    return namesOf(this.fold(path));
  }

  /** The segments of an absolute glob, in the form in which they are compared. */
  ofGlob(glob: string): Glob {
    return parseGlob(this.fold(glob));
  }

  /** Whether a path matches. A glob with no wildcard may name a folder, and then takes all in it. */
  hasPath(names: readonly string[]): boolean {
    const matches = (glob: Glob): boolean => startsWith(names, glob) || includes(glob, names);
    return this.#included.some(matches) && !this.#excluded.some(matches);
  }

  /** `yes` if all the paths of this glob match, and `no` if none can. */
  hasGlob(glob: Glob): Certainty {
    const hasAll = (own: Glob): boolean => startsWith(glob, own) || includes(own, glob);
    const hasSome = (own: Glob): boolean => overlaps(own, glob);
    if (this.#excluded.some(hasAll)) return "no";
    if (this.#included.some(hasAll)) return this.#excluded.some(hasSome) ? "unknown" : "yes";
    return this.#included.some(hasSome) ? "unknown" : "no";
  }

  /** Whether a glob spells out a path below this folder, as `db/migrations/**` does below `db`. */
  namesPathBelow(folder: readonly string[]): boolean {
    if (this.#excluded.some((own) => includes(own, [...folder, STAR]))) return false;
    return this.#included.some(
      (own) => startsWith(own, folder) && typeof own[folder.length] === "string",
    );
  }

  /** The text in the letter case in which it is compared. */
  fold(text: string): string {
    return this.#ignoresCase ? text.toLowerCase() : text;
  }
}

function startsWith(whole: Glob, start: Glob): boolean {
  return start.every((segment, index) => typeof segment === "string" && segment === whole[index]);
}

function parseUserGlob(glob: string): ParsedGlob[] {
  let parsed = PARSED.get(glob);
  if (!parsed) {
    if (PARSED.size >= MAX_PARSED) PARSED.clear();
    const withSlashes = isWindowsPath(glob) ? glob.replaceAll("\\", "/") : glob;
    parsed = expandAlternatives(withSlashes).map(parseOne);
    PARSED.set(glob, parsed);
  }
  return parsed;
}

function parseOne(written: string): ParsedGlob {
  const glob = written.endsWith("/") ? `${written}**` : written;
  if (/^~(\/|$)/.test(glob)) return { start: "home", segments: parseGlob(`.${glob.slice(1)}`) };
  const isAbsolute = /^(\/|\*\*\/)/.test(glob) || isWindowsPath(glob);
  return { start: isAbsolute ? "absolute" : "root", segments: parseGlob(glob) };
}
