import type { Command } from "../model/command.js";
import type { NamedFile, ShellWord } from "../model/types.js";
import { wholeSourcesOf } from "../model/words.js";

/**
 * The commands whose output, or one item of it, is the whole of a word or of a file's name.
 * @internal
 */
export function producersOf(subject: ShellWord | NamedFile): Command[] {
  const word = "known" in subject ? subject : subject.argument;
  return word ? wholeSourcesOf(word) : [];
}
