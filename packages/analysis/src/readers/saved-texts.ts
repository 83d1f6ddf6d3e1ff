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

/** Paths are not resolved while a line is read, so a file is known by its last name. */
export class SavedTexts {
  readonly #steps: readonly WritingStep[];
  /** The parts of each file, in the order in which they were appended. */
  readonly #parts = new Map<string, ShellWord[]>();
  readonly #folders = new Map<string, string | undefined>();
  #stepsSeen = 0;

  constructor(steps: readonly WritingStep[]) {
    this.#steps = steps;
  }

  /** What a file holds, if the line spells any of that out. */
  of(file: ShellWord): ShellWord | undefined {
    if (isPipe(file)) return contentOfPipe(file);
    for (const step of this.#steps.slice(this.#stepsSeen)) this.#addStep(step);
    this.#stepsSeen = this.#steps.length;
    const parts = this.#parts.get(lastNameOf(file.text));
    if (!parts || this.#liesElsewhere(file)) return undefined;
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

  /** As `up/1.sql` does when the line has written `down/1.sql`. */
  #liesElsewhere(file: ShellWord): boolean {
    const written = this.#folders.get(lastNameOf(file.text));
    const asked = folderNameOf(file);
    return written !== undefined && asked !== undefined && written !== asked;
  }

  #addStep({ effects, patch }: WritingStep): void {
    for (const { kind, how, file, text, sources } of effects()) {
      if (kind !== "write") continue;
      const name = lastNameOf(file.text);
      const earlier = this.#parts.get(name);
      const copied = sources?.[0] && this.#parts.get(lastNameOf(sources[0].text));
      if (text || copied) this.#folders.set(name, folderNameOf(file));
      if (text && how === "append" && earlier) earlier.push(text);
      else if (text) this.#parts.set(name, [text]);
      else if (copied) this.#parts.set(name, copied);
      else if (how === undefined) this.#parts.delete(name);
    }
    for (const { path, change, addedLines } of patch ? parsePatch(patch.text).hunks : []) {
      if (change !== "add") continue;
      this.#parts.set(lastNameOf(path), [known(addedLines.join("\n"))]);
      this.#folders.set(lastNameOf(path), folderNameOf(known(path)));
    }
  }
}

/** The name of the folder that holds a file, if its path spells that out. */
function folderNameOf(file: ShellWord): string | undefined {
  const name = file.known ? file.text.split(/[\\/]/).at(-2) : undefined;
  return name === "." || name === ".." ? undefined : name;
}

function lastNameOf(path: string): string {
  return path.slice(lastSeparatorIn(path) + 1);
}
