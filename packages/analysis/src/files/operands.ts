// Adjusts the effects that a record gives, where the shell changes what its words mean.

import type { ShellWord } from "../model/types.js";
import { isPipe, leadingText, literal, piecesOf, withoutStart, wordFrom } from "../model/words.js";
import { deletionOfListed } from "../programs/records/listed-files.js";
import type { ProgramEffect } from "../programs/types.js";
import type { Context } from "../readers/trace.js";

/** The effects on files that one effect of a record comes to. It is none if its word is no path. */
export function effectsOnFiles(
  effect: ProgramEffect,
  { shell, wrappers }: Context,
): ProgramEffect[] {
  const file = effect.kind === "mention" ? pathInArgument(effect.file) : effect.file;
  if (!file || isPipe(file) || (file.known && file.text === "")) return [];
  if (shell === "powershell" && /^nul$/i.test(file.text)) return [];
  if (wrappers.some(({ name }) => name === "noglob")) {
    return [
      { ...effect, file: withoutWildcards(file), sources: effect.sources?.map(withoutWildcards) },
    ];
  }
  // A move of each listed file is usually a loop that renames them.
  const listed = effect.kind === "delete" && !effect.how ? deletionOfListed(effect) : undefined;
  if (listed) return [effect, listed];
  return [file === effect.file ? effect : { ...effect, file }];
}

/** In `mv a *`, the last match is the destination, and the others are more sources. */
export function withMatchesAsSources(effect: ProgramEffect): ProgramEffect[] {
  const { file, sources = [], how } = effect;
  const copy = { ...effect, sources: [...sources, file] };
  return how === "move" ? [{ kind: "delete", how, file }, copy] : [{ kind: "read", file }, copy];
}

/** The part of an unknown program's argument that may be a path, as in `--config=path`, `-o./path` or `@path`. */
function pathInArgument(word: ShellWord): ShellWord | undefined {
  if (word.text.length > 1024 || word.text.includes("\n")) return undefined;
  const start = leadingText(word);
  const lead = /^(?:[\w.-]+=|-[a-zA-Z](?=[./]))?@?/.exec(start)?.[0] ?? "";
  if (lead === "") return start.startsWith("-") ? undefined : word;
  return withoutStart(word, lead.length);
}

function withoutWildcards(word: ShellWord): ShellWord {
  const pieces = piecesOf(word).map((piece) => {
    return piece.kind === "glob" && !piece.isOneMatch ? literal(piece.text) : piece;
  });
  return wordFrom(pieces);
}
