// The ways in which a rule about files says that it cannot tell.
import type { NamedFile } from "@codex-kit/hooks/files";
import { quote } from "./quote.js";
import type { RuleResult } from "./rule.js";

/** Reports the first of these files of which the line says nothing, as in `rm -r "$OUT"`. */
export function doubtAboutUnnamed(files: readonly NamedFile[]): RuleResult {
  const file = files.find(({ path, glob }) => path === undefined && glob === undefined);
  if (!file) return undefined;
  const subject = file.word === "" ? "A path" : `The path ${quote(file.word)}`;
  return { unchecked: `${subject} is only known at run time.` };
}

/** Reports a guarded file that is handed to a program whose effects are not known. */
export function doubtAboutMention(file: NamedFile | undefined): RuleResult {
  if (!file) return undefined;
  const program = quote(file.command?.name ?? "the program");
  return { unchecked: `What ${program} does with ${quote(file.word)} is not known.` };
}
