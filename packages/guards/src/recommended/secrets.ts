// Rules for files that hold secrets, and for secrets that are written into other files.
import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { findSecret } from "@codex-kit/hooks/secrets";
import { doubtAboutMention, doubtAboutUnnamed } from "../doubts.js";
import { comparable, isScratch, pathsOf } from "../paths.js";
import { quote, quoteFile } from "../quote.js";
import type { RuleResult } from "../rule.js";
import { describeSecretFile, describeSecretPath, isTemplate } from "./secret-files.js";

/** A literal path that a one-line script opens, as in `open('.env')` or `Path(".env").read_text()`. */
const OPENED_PATH =
  /\b(?:open|readFile(?:Sync)?|readTextFile(?:Sync)?|file_get_contents|File\.read(?:lines)?)\(\s*["']([^"'\n]{1,200})["']|\bPath\(["']([^"'\n]{1,200})["']\)\.read_/g;

const READING_ADVICE =
  "Use an example file or the code to learn which settings exist, or ask the user.";

export function readsSecret(call: Analysis): RuleResult {
  const reads = call.effects.filter(({ kind }) => kind === "read");
  for (const effect of reads) {
    const secret = describeSecretFile(call, effect);
    if (secret) return exposure(quoteFile(call, effect), secret);
  }
  for (const path of pathsOpenedByScripts(call)) {
    const secret = describeSecretPath(call, comparable(`/${path}`));
    if (secret) return exposure(quote(path), secret);
  }
  const mention = call.mentions.find((file) => describeSecretFile(call, file));
  return doubtAboutMention(mention) ?? doubtAboutUnnamed(reads);
}

function exposure(file: string, secret: string): string {
  return `${file} holds ${secret}, which reading, copying or sending would expose. ${READING_ADVICE}`;
}

/** A script that is given in the line is not analysed, but the plainest way to open a file is seen. */
function pathsOpenedByScripts({ code }: Analysis): string[] {
  const interpreters = /^(python|node|bun|deno|ruby|perl|php)/;
  const scripts = code.filter(({ command }) => interpreters.test(command?.name ?? ""));
  const matches = scripts.flatMap(({ text }) => [...(text?.text.matchAll(OPENED_PATH) ?? [])]);
  return matches.map(([, opened, read]) => opened ?? read ?? "");
}

export function changesSecret(call: Analysis): RuleResult {
  const changes = call.effects.filter((effect) => changesContent(call, effect));
  for (const effect of changes) {
    const grantsAccess = pathsOf(effect).some((path) => path.endsWith("/.ssh/authorized_keys"));
    const secret = grantsAccess ? "the keys that may log in" : describeSecretFile(call, effect);
    if (!secret) continue;
    return `${quoteFile(call, effect)} holds ${secret}, and git usually has no copy to restore. Tell the user what to change, or change an example file.`;
  }
  return doubtAboutUnnamed(changes);
}

function changesContent(call: Analysis, effect: FileEffect): boolean {
  const { kind, how, exists, source } = effect;
  if (kind === "read" || how === "permissions" || how === "folder" || how === "touch") return false;
  // Making a first `.env` from its example is how most projects are set up.
  if (!exists && source !== undefined && isTemplate(comparable(source))) return false;
  const paths = pathsOf(effect);
  return paths.length === 0 || !paths.every((path) => isScratch(call, path));
}

export function writesSecretText(call: Analysis): RuleResult {
  for (const { text, path } of call.texts) {
    const secret = findSecret(text);
    if (!secret) continue;
    const file = path === undefined ? "a file" : quote(path);
    return `This would write ${secret} into ${file}, from where it can be committed or shared. Read it from an environment variable, or write an obvious placeholder.`;
  }
  return undefined;
}
