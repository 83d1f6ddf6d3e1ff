// The text that a line has written into files so far, for a script that it saves and then runs.
import type { CommandInput, ShellWord } from "../model/types.js";
import {
  concatenate,
  contentOfPipe,
  fileOnStdin,
  isLiteral,
  isPipe,
  known,
  lastSeparatorIn,
  piecesOf,
} from "../model/words.js";
import type { ProgramEffect } from "../programs/types.js";
import { parsePatch } from "./patch/parse.js";

interface WritingStep {
  effects: () => ProgramEffect[];
  patch?: ShellWord;
}

interface SavedFile {
  folder: string | undefined;
  /** In the order in which they were appended. None are left once other content replaces them. */
  parts: ShellWord[];
}

/** Paths are not resolved while a line is read, so a file is known by its last two names. */
export class SavedTexts {
  readonly #steps: readonly WritingStep[];
  readonly #byPath = new Map<string, SavedFile>();
  readonly #latestByName = new Map<string, SavedFile>();
  #stepsSeen = 0;

  constructor(steps: readonly WritingStep[]) {
    this.#steps = steps;
  }

  /** What a file holds, if the line spells any of that out. */
  of(file: ShellWord): ShellWord | undefined {
    if (isPipe(file)) return contentOfPipe(file);
    for (const step of this.#steps.slice(this.#stepsSeen)) this.#addStep(step);
    this.#stepsSeen = this.#steps.length;
    const parts = this.#partsOf(file);
    if (!parts) return undefined;
    const text = concatenate(parts);
    return piecesOf(text).some((piece) => isLiteral(piece) && /\S/.test(piece.text))
      ? text
      : undefined;
  }

  /** A command's input. As in `sh < file` and `cat file | sh`, it may come from a file. */
  on(stdin: CommandInput): ShellWord | undefined {
    const file = fileOnStdin(stdin);
    return stdin.text ?? (file && this.of(file));
  }

  /** After a `cd`, `run.sh` may be `bin/run.sh`. But `up/1.sql` is never `down/1.sql`. */
  #partsOf(file: ShellWord): ShellWord[] | undefined {
    const same = this.#byPath.get(keyOf(file));
    if (same) return same.parts;
    const latest = this.#latestByName.get(lastNameOf(file.text));
    const mayBeSame = latest?.folder === undefined || folderNameOf(file) === undefined;
    return mayBeSame ? latest?.parts : undefined;
  }

  #save(file: ShellWord, parts: ShellWord[]): void {
    const saved = { folder: folderNameOf(file), parts };
    this.#byPath.set(keyOf(file), saved);
    this.#latestByName.set(lastNameOf(file.text), saved);
  }

  #addStep({ effects, patch }: WritingStep): void {
    for (const { kind, how, file, text, sources } of effects()) {
      if (kind !== "write") continue;
      const earlier = this.#partsOf(file);
      const copied = sources?.[0] && this.#partsOf(sources[0]);
      if (text && how === "append" && earlier) earlier.push(text);
      else if (text) this.#save(file, [text]);
      else if (copied) this.#save(file, copied);
      else if (how === undefined && earlier) this.#save(file, []);
    }
    for (const { path, change, addedLines } of patch ? parsePatch(patch.text).hunks : []) {
      if (change === "add") this.#save(known(path), [known(addedLines.join("\n"))]);
    }
  }
}

function keyOf(file: ShellWord): string {
  return `${folderNameOf(file) ?? ""}/${lastNameOf(file.text)}`;
}

/** The name of the folder that holds a file, if its path spells that out. */
function folderNameOf(file: ShellWord): string | undefined {
  const name = file.known ? file.text.split(/[\\/]/).at(-2) : undefined;
  return name === "." || name === ".." ? undefined : name;
}

function lastNameOf(path: string): string {
  return path.slice(lastSeparatorIn(path) + 1);
}
