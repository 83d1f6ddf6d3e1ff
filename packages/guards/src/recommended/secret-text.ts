// The rule for secrets that are written into a file.
import type { Analysis, WrittenText } from "@codex-kit/hooks/files";
import { findSecret } from "@codex-kit/hooks/secrets";
import { textsOf } from "../commands.js";
import { quote } from "../quote.js";
import type { RuleResult } from "../rule.js";

/** The text that a substitution of sed or Perl puts in, as `new` in `s/old/new/`. */
const REPLACEMENT = /(?<![a-z])s([/|#])(?:(?!\1).){0,500}\1(.{1,2000})/;

export function writesSecretText(call: Analysis): RuleResult {
  for (const { text, path } of [...call.texts, ...replacementsIn(call)]) {
    const secret = findSecret(text);
    if (!secret) continue;
    const file = path === undefined ? "a file" : quote(path);
    return `This would write ${secret} into ${file}, from where it can be committed or shared. Read it from an environment variable, or write an obvious placeholder.`;
  }
  return undefined;
}

/** What the edits in place put into their files. A secret that such an edit takes out is not included. */
function replacementsIn({ effects }: Analysis): WrittenText[] {
  const edits = effects.filter(({ how }) => how === "edit");
  // One command may edit many files, and its arguments need only one look.
  const pathsByEditor = new Map(edits.map(({ command, path }) => [command, path]));
  const replacements: WrittenText[] = [];
  for (const [command, path] of pathsByEditor) {
    for (const argument of textsOf(command?.args ?? [])) {
      const text = REPLACEMENT.exec(argument)?.[2];
      if (text) replacements.push({ text, path, command });
    }
  }
  return replacements;
}
