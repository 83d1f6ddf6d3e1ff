// Rules for files that hold secrets.
import type { AnalysedCommand, Analysis, FileEffect, NamedFile } from "@codex-kit/hooks/files";
import { runs } from "@codex-kit/hooks/shell";
import { commandsNamed, has, lineOf, programOf, textsOf } from "../commands.js";
import { doubtAboutMention, doubtAboutUnnamed } from "../doubts.js";
import { effectsOf } from "../effects.js";
import { comparable, isScratch, kindOnDisk, pathsOf } from "../paths.js";
import { quote, quoteFile } from "../quote.js";
import { remembered } from "../remembered.js";
import type { RuleResult } from "../rule.js";
import { gitCalls } from "./git-calls.js";
import { describeSecretFile, describeSecretPath, isTemplate } from "./secret-files.js";
import { isHome } from "./wide-folders.js";

/** These have no record, since they may or may not change a file, but they surely show it. */
const EDITOR = /^(n?vim?|view|nano|pico|emacs|code|subl|notepad)$/;

/** An argument of a program that opens files may also be an address or a query. */
const NOT_A_FILE = /:\/\/|^[^/]*\s/;

/** Programs with no record that show, pack or send the files that they are given. */
const EXPOSES_FILES = /^(open|xdg-open|gpg2?|rclone|mailx?|mutt|sqlite3|s?ftp|s3cmd|azcopy|croc)$/;

/** Commands that print the keys or passwords of a store, and name no file. */
const EXPORTS_KEYS =
  /^(gpg2? .*--export-secret-(sub)?keys?|security (dump-keychain|export)|kubectl .*config view .*--(raw|flatten))\b/;

const KEY_GENERATOR = /^(openssl (gen(rsa|dsa|pkey)|ecparam|req)|ssh-keygen( .*)? -t) /;

const READING_ADVICE =
  "Let the program that needs it load it, learn its settings from an example file, or ask the user.";

export function readsSecret(call: Analysis): RuleResult {
  const made = scratchFilesMadeBy(call);
  const reads = call.effects.filter(({ kind, path }) => kind === "read" && !made.has(path));
  const denial = exposesFile(call, reads) ?? exportsKeys(call) ?? stagesSecret(call);
  if (denial) return denial;
  const mention = call.mentions.find((file) => describeSecretFile(call, file));
  return doubtAboutMention(mention) ?? doubtAboutUnnamed(reads);
}

function exposesFile(call: Analysis, reads: FileEffect[]): string | undefined {
  const opened = call.mentions.filter(
    ({ command, word }) => exposesItsFiles(command) && !NOT_A_FILE.test(word),
  );
  for (const file of [...reads, ...opened]) {
    const secret = copiesHome(call, file) ? "credentials" : describeSecretFile(call, file);
    if (!secret) continue;
    return `${quoteFile(call, file)} holds ${secret}, which reading, copying or sending would expose. ${READING_ADVICE}`;
  }
  return undefined;
}

function exportsKeys(call: Analysis): string | undefined {
  const keyStores = commandsNamed(call, /^(gpg2?|security|kubectl)$/);
  if (!keyStores.some((command) => EXPORTS_KEYS.test(lineOf(command)))) return undefined;
  return "This exports private keys or passwords from their store. Ask the user to do it.";
}

function stagesSecret(call: Analysis): string | undefined {
  const staging = ["add", "stage", "commit"].flatMap((subcommand) => gitCalls(call, subcommand));
  // To `git commit`, `-n` means `--no-verify`, so only the long option marks a dry run.
  const additions = staging.filter((git) => !has(git, "--dry-run"));
  for (const { text } of additions.flatMap(({ operands }) => operands)) {
    const secret = describeSecretPath(call, comparable(`/${text}`));
    if (!secret) continue;
    return `${quote(text)} holds ${secret}, which a commit would publish. Leave it out.`;
  }
  return undefined;
}

function exposesItsFiles(command: AnalysedCommand | undefined): boolean {
  if (!command) return false;
  const line = lineOf(command);
  if (/^openssl (rsa|ec|pkey|pkcs8) /.test(line)) {
    return line.includes(" -text") || !/ -(pubout|noout|out)\b/.test(line);
  }
  // A key that gpg imports or converts is usually the public one of a package source.
  if (/^gpg.* --(import|dearmor|show-keys|verify)\b/.test(line)) return false;
  return EDITOR.test(programOf(command)) || EXPOSES_FILES.test(programOf(command));
}

/** A temporary file whose text the line itself spells out, as for a test, holds no secret. */
function scratchFilesMadeBy(call: Analysis): Set<string | undefined> {
  const paths = call.texts.flatMap(({ path }) => path ?? []);
  return new Set(paths.filter((path) => isScratch(call, comparable(path)) && !kindOnDisk(path)));
}

function copiesHome(call: Analysis, file: NamedFile & { how?: string }): boolean {
  const takesAll = file.recursive && file.covers === "path" && file.how !== "search";
  return takesAll && pathsOf(file).some((path) => isHome(call, path));
}

export function changesSecret(call: Analysis): RuleResult {
  const changes = call.effects.filter((effect) => changesContent(call, effect));
  const replacedKeys = call.mentions.filter((file) => replacesKey(call, file));
  for (const effect of [...changes, ...replacedKeys]) {
    const grantsAccess = pathsOf(effect).some((path) => path.endsWith("/.ssh/authorized_keys"));
    const secret = grantsAccess ? "the keys that may log in" : describeSecretFile(call, effect);
    if (!secret) continue;
    return `${quoteFile(call, effect)} is a file for ${secret}, and git usually has no copy to restore. Tell the user what to change, or change an example file.`;
  }
  return doubtAboutUnnamed(changes);
}

/** Whether a program with no record generates a key into this file, and the file is already there. */
function replacesKey(call: Analysis, { word, path, command }: NamedFile): boolean {
  if (!command || path === undefined || !KEY_GENERATOR.test(lineOf(command))) return false;
  if (kindOnDisk(path) !== "file" || isScratch(call, comparable(path))) return false;
  const args = textsOf(command.args);
  return /^-(out|keyout|f)$/.test(args[args.indexOf(word) - 1] ?? "");
}

function changesContent(call: Analysis, effect: FileEffect): boolean {
  const { kind, how, exists, source } = effect;
  if (kind === "read" || how === "permissions" || how === "folder" || how === "touch") return false;
  if (isNewKey(effect)) return false;
  // Making a first `.env` from its example is how most projects are set up.
  const sources = source === undefined ? filesReadBy(call, effect.command) : [source];
  const isFromTemplate = sources.length > 0 && sources.every((one) => isTemplate(comparable(one)));
  if (isFromTemplate && (!exists || keepsExistingFile(call, effect))) return false;
  const paths = pathsOf(effect);
  return paths.length === 0 || !paths.every((path) => isScratch(call, path));
}

function filesReadBy(call: Analysis, command: AnalysedCommand | undefined): string[] {
  if (!command) return [];
  const reads = effectsOf(call, command).filter(({ kind }) => kind === "read");
  return reads.map(({ path, word }) => path ?? word);
}

/** A key that is generated or fetched into a new file replaces nothing. */
function isNewKey({ path, exists, command }: FileEffect): boolean {
  if (exists || !command || !/\.(key|pem)$/.test(path ?? "")) return false;
  return /^(openssl|wg|curl|wget)$/.test(programOf(command));
}

const testedWords = /*@__PURE__*/ remembered(({ commands }: Analysis) => {
  const tests = commands.filter((one) => /^(test|\[|test-path)$/.test(programOf(one)));
  return new Set(tests.flatMap(({ args }) => textsOf(args)));
});

/** As in `cp -n`, or `[ -f .env ] || cp`. */
function keepsExistingFile(call: Analysis, { command, word }: FileEffect): boolean {
  if (command && runs(command, "cp", "--no-clobber") === "yes") return true;
  return testedWords(call).has(word);
}
