import type { AnalysedCommand, NamedFile, ShellWord } from "../model/types.js";
import { wholeSourcesOf } from "../model/words.js";
import { PROVENANCE } from "./effects.js";

/**
 * The commands whose output, or one item of it, is the whole of a word or of a file's name.
 * @internal
 */
export function producersOf(subject: ShellWord | NamedFile): AnalysedCommand[] {
  const word = "known" in subject ? subject : PROVENANCE.get(subject)?.effect?.file;
  return word ? wholeSourcesOf(word) : [];
}
