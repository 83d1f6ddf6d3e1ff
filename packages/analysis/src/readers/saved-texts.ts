// The text that a line has written into files so far, for a script that it saves and then runs.
import type { ShellWord } from "../model/types.js";
import { concatenate, isLiteral, known, lastSeparatorIn, piecesOf } from "../model/words.js";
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
  #stepsSeen = 0;

  constructor(steps: readonly WritingStep[]) {
    this.#steps = steps;
  }

  /** What a file holds, if the line spells any of that out. */
  of(file: ShellWord): ShellWord | undefined {
    for (const step of this.#steps.slice(this.#stepsSeen)) this.#addStep(step);
    this.#stepsSeen = this.#steps.length;
    const parts = this.#parts.get(lastNameOf(file.text));
    if (!parts) return undefined;
    const text = concatenate(parts);
    return piecesOf(text).some((piece) => isLiteral(piece) && /\S/.test(piece.text))
      ? text
      : undefined;
  }

  #addStep({ effects, patch }: WritingStep): void {
    for (const { kind, how, file, text, sources } of effects()) {
      if (kind !== "write") continue;
      const name = lastNameOf(file.text);
      const earlier = this.#parts.get(name);
      const copied = sources?.[0] && this.#parts.get(lastNameOf(sources[0].text));
      if (text && how === "append" && earlier) earlier.push(text);
      else if (text) this.#parts.set(name, [text]);
      else if (copied) this.#parts.set(name, copied);
      else if (how === undefined) this.#parts.delete(name);
    }
    for (const { path, change, addedLines } of patch ? parsePatch(patch.text).hunks : []) {
      if (change === "add") this.#parts.set(lastNameOf(path), [known(addedLines.join("\n"))]);
    }
  }
}

function lastNameOf(path: string): string {
  return path.slice(lastSeparatorIn(path) + 1);
}
