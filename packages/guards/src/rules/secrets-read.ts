import { diskOf } from "@codex-kit/analysis/internal";
import type { Action, Analysis, NamedFile } from "@codex-kit/hooks/files";
import { doubtAboutMention, doubtAboutUnnamed } from "../doubts.js";
import { comparable, isScratch, pathsOf } from "../paths.js";
import { quoteFile } from "../quote.js";
import type { Rule, RuleResult } from "../rule.js";
import { actionsOf, judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { isInNewRepository } from "./support/repositories.js";
import { describeSecretFile } from "./support/secret-files.js";
import { isHome } from "./support/wide-folders.js";

export const secretsRead = { id: "secrets.read", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Printing, copying, sending or staging a secret file, and exporting keys.",
  denies: ["git show HEAD:.env", "cat .env", "git add .env", "gpg --export-secret-keys"],
  allows: ["cat .env.example", "ls -l .env"],
};

const READING_ADVICE =
  "Let the program that needs it load it, learn its settings from an example file, or ask the user.";
const EXPORT_REASON =
  "This exports private keys or passwords from their store. Ask the user to do it.";

function check(call: Analysis): RuleResult {
  const made = scratchFilesMadeBy(call);
  const reads = call.effects.filter(({ kind, path }) => kind === "read" && !made.has(path));
  const shown = actionsOf(call, "exposes").flatMap(({ files }) => files);
  const mention = call.mentions.find((file) => describeSecretFile(call, file));
  const results = [
    reasonAgainstReading(call, [...reads, ...shown]),
    judge(actionsOf(call, "prints-secret"), () => EXPORT_REASON),
    judge(actionsOf(call, "stages"), (action) => reasonAgainstStaging(call, action)),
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

function reasonAgainstStaging(call: Analysis, action: Action): string | undefined {
  if (isInNewRepository(call, action)) return undefined;
  for (const file of action.files) {
    const secret = describeSecretFile(call, file);
    if (!secret) continue;
    return `${quoteFile(call, file)} holds ${secret}, which a commit would publish. Leave it out.`;
  }
  return undefined;
}

/** A temporary file whose text the line itself spells out, as for a test, holds no secret. */
function scratchFilesMadeBy(call: Analysis): Set<string | undefined> {
  const paths = call.texts.flatMap(({ path }) => path ?? []);
  const scratch = paths.filter((path) => isScratch(call, comparable(path)));
  return new Set(scratch.filter((path) => diskOf(call).kindOf(path) === "missing"));
}

function copiesHome(call: Analysis, file: NamedFile & { how?: string }): boolean {
  const takesAll = file.recursive && file.covers === "path" && file.how !== "search";
  return takesAll && pathsOf(file).some((path) => isHome(call, path));
}
