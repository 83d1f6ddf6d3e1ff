import { diskOf } from "@codex-kit/analysis/internal";
import type { Analysis, NamedFile } from "@codex-kit/hooks/files";
import { isSecretName } from "@codex-kit/hooks/internal";
import { paths } from "@codex-kit/protocol/internal";
import { doubtAboutMention, doubtAboutUnnamed } from "../doubts.js";
import { comparable, isScratch, pathsOf } from "../paths.js";
import { quoteFile } from "../quote.js";
import type { Rule, RuleContext, RuleResult } from "../rule.js";
import { type ActionOf, actionsOf, judge } from "./support/actions.js";
import { isLoaded } from "./support/loaded-settings.js";
import type { RuleManual } from "./support/manual.js";
import { showsOnlyNames } from "./support/names-only.js";
import { isInNewRepository } from "./support/repositories.js";
import { readsSavedSecret } from "./support/saved-secrets.js";
import { describeSecretFile } from "./support/secret-files.js";
import {
  reasonAgainstSendingFolders,
  reasonAgainstStagingFolders,
} from "./support/secrets-in-folders.js";
import { isHome } from "./support/wide-folders.js";

export const secretsRead = { id: "secrets.read", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Printing, copying, sending or staging a secret file, and printing only a credential.",
  denies: ["git show HEAD:.env", "cat .env", "git add .env", "gpg --export-secret-keys"],
  allows: ["source .env && pytest", "cat .env.example", "ls -l .env"],
};

const READING_ADVICE =
  "Let the program that needs it load it, or use `source`. Learn its settings from an example file, or ask the user.";
const EXPORT_REASON =
  "This exports private keys or passwords from their store. Ask the user to do it.";
const SAVED_REASON =
  "This reads saved copies, and some are of secret files. Name the one file that you need, or bring it back with `codex-kit undo`.";
const PRINTING_REASON =
  'This would only print a credential. Hand it straight to the program that needs it, as in `TOKEN="$(…)" program`, or test a variable with `test -n "$NAME"`.';

function check(call: Analysis, context?: RuleContext): RuleResult {
  const made = scratchFilesMadeBy(call);
  const reads = call.effects.filter((effect) => {
    if (effect.kind !== "read" || made.has(effect.path)) return false;
    return !keepsSettingsUnseen(call, effect) && !bringsSettingsHere(call, effect);
  });
  const exposing = [...actionsOf(call, "exposes"), ...actionsOf(call, "sends")];
  const shown = exposing.flatMap(({ files }) => files);
  const mention = call.mentions.find((file) => describeSecretFile(call, file));
  const results = [
    reasonAgainstReading(call, [...reads, ...shown]),
    judge(actionsOf(call, "prints-secret"), () => EXPORT_REASON),
    reads.some((file) => readsSavedSecret(call, file)) ? SAVED_REASON : undefined,
    onlyPrintsCredential(call) ? PRINTING_REASON : undefined,
    judge(actionsOf(call, "stages"), (action) => reasonAgainstStaging(call, action, context)),
    reasonAgainstSendingFolders(call),
    doubtAboutMention(mention),
    doubtAboutUnnamed(reads),
  ];
  return results.find((result) => typeof result === "string") ?? results.find(Boolean);
}

function reasonAgainstReading(call: Analysis, files: NamedFile[]): string | undefined {
  for (const file of files) {
    const secret = copiesHome(call, file) ? "credentials" : describeSecretFile(call, file);
    if (!secret) continue;
    return `${quoteFile(call, file)} holds ${secret}, which reading, copying or sending would expose. ${READING_ADVICE}`;
  }
  return undefined;
}

function keepsSettingsUnseen(call: Analysis, file: NamedFile): boolean {
  const isUnseen = isLoaded(call, file) || showsOnlyNames(call, file);
  return isUnseen && describeSecretFile(call, file) === "environment secrets";
}

/** A new worktree gets its `.env` from the main checkout. The copy is guarded as the original is. */
function bringsSettingsHere(call: Analysis, file: NamedFile): boolean {
  const { path, command } = file;
  const [copy, other] = command?.effects.filter(({ kind }) => kind === "write") ?? [];
  if (path === undefined || other || copy?.source !== path) return false;
  const place = copy.realPath ?? copy.path;
  const isNamesake = call.roots.some((root) => place === paths.join(root, paths.basename(path)));
  return isNamesake && describeSecretFile(call, file) === "environment secrets";
}

/** In a line that does more, the credential is masked and the rest of the output is of use. */
function onlyPrintsCredential({ actions, commands }: Analysis): boolean {
  const printing = actions.filter((action) => {
    if (action.certainty !== "yes" || action.command.isOutputCaptured) return false;
    if (action.kind === "prints-variables") return action.names.some(isSecretName);
    return action.kind === "prints-credential";
  });
  const involved = new Set(printing.flatMap(({ command }) => [command, ...command.wrappers]));
  return printing.length > 0 && commands.every((command) => involved.has(command));
}

function reasonAgainstStaging(
  call: Analysis,
  action: ActionOf<"stages">,
  context: RuleContext | undefined,
): RuleResult {
  if (isInNewRepository(call, action)) return undefined;
  for (const file of action.files) {
    const secret = describeSecretFile(call, file);
    if (!secret) continue;
    return `${quoteFile(call, file)} holds ${secret}, which a commit would publish. Leave it out.`;
  }
  return reasonAgainstStagingFolders(call, action, context);
}

/** A temporary file whose text the line itself spells out, as for a test, holds no secret. */
function scratchFilesMadeBy(call: Analysis): Set<string | undefined> {
  const written = call.texts.flatMap(({ path }) => path ?? []);
  const scratch = written.filter((path) => isScratch(call, comparable(path)));
  return new Set(scratch.filter((path) => diskOf(call).kindOf(path) === "missing"));
}

function copiesHome(call: Analysis, file: NamedFile & { how?: string }): boolean {
  const takesAll = file.recursive && file.covers === "path" && file.how !== "search";
  return takesAll && pathsOf(file).some((path) => isHome(call, path));
}
