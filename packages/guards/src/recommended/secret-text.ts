// The rule for secrets that are written into a file.
import type { AnalysedCommand, Analysis, FileEffect, WrittenText } from "@codex-kit/hooks/files";
import { findSecret } from "@codex-kit/hooks/secrets";
import { lineOf, textsOf } from "../commands.js";
import { effectsOf } from "../effects.js";
import { quote } from "../quote.js";
import type { RuleResult } from "../rule.js";

/** The text that a substitution of sed or Perl puts in, as `new` in `s/old/new/`. */
const REPLACEMENT = /(?<![a-z])s([/|#])(?:(?!\1).){0,500}\1(.{1,2000})/;

/** Commands that keep their arguments in a file of settings. */
const SAVES_SETTING =
  /^(git (remote (add|set-url)|config)|(p?npm|yarn|pip3?) config set|aws configure set) /;

/** The calls with which Python and JavaScript write a file. */
const WRITES_FILE =
  /\b(write_text|(write|append)File(Sync)?)\(|\bopen\([^()\n]{1,200}["'][wax]b?["']\)/;

/** The string that a script takes out of a text, as `"old"` in `text.replace("old", "new")`. */
const REPLACED_STRING = /\.replace(All)?\(\s{0,20}(["'])[^"'\n]{1,2000}\2/g;

export function writesSecretText(call: Analysis): RuleResult {
  for (const { text, path } of [...call.texts, ...textsOfEditors(call), ...textsOfScripts(call)]) {
    const secret = findSecret(text);
    if (!secret) continue;
    const file = path === undefined ? "a file" : quote(path);
    return `This would write ${secret} into ${file}, from where it can be committed or shared. Read it from an environment variable, or write an obvious placeholder.`;
  }
  return undefined;
}

/** What the commands that edit files put into them. A secret that is taken out is not included. */
function textsOfEditors(call: Analysis): WrittenText[] {
  return call.commands.flatMap((command) => {
    const write = effectsOf(call, command).find(({ kind }) => kind === "write");
    const texts = insertedBy(command, write);
    return texts.map((text) => ({ text, path: write?.path, command }));
  });
}

function insertedBy(command: AnalysedCommand, write: FileEffect | undefined): string[] {
  const line = lineOf(command);
  if (SAVES_SETTING.test(line)) return [line];
  if (!write) return [];
  if (/^[jy]q /.test(line)) return [line];
  if (write.how !== "edit") return [];
  return textsOf(command.args).flatMap((argument) => REPLACEMENT.exec(argument)?.[2] ?? []);
}

/** The scripts that the line spells out and that write a file. Any string in them may end up there. */
function textsOfScripts({ code }: Analysis): WrittenText[] {
  return code.flatMap(({ command, text: script }) => {
    if (!script || !WRITES_FILE.test(script.text)) return [];
    return [{ text: script.text.replace(REPLACED_STRING, ""), command }];
  });
}
