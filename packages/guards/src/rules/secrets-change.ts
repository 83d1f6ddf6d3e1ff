import { diskOf, isGiven } from "@codex-kit/analysis/internal";
import type { Analysis, Command, FileEffect, NamedFile } from "@codex-kit/hooks/files";
import { isInside } from "@codex-kit/protocol/internal";
import { doubtAboutUnnamed } from "../doubts.js";
import { comparable, isScratch, pathsOf } from "../paths.js";
import { quoteFile } from "../quote.js";
import { remembered } from "../remembered.js";
import type { Rule, RuleResult } from "../rule.js";
import { actionsOf } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { describeSecretFile, isTemplate } from "./support/secret-files.js";

export const secretsChange = { id: "secrets.change", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops:
    "Replacing or deleting a secret file, and changing keys, credentials or `authorized_keys`.",
  denies: ["rm ~/.ssh/id_rsa", "cp notes.txt ~/.aws/credentials"],
  allows: ["echo PORT=1 >> .env", "cp .env.example web/.env"],
};

function check(call: Analysis): RuleResult {
  const changes = call.effects.filter((effect) => changesContent(call, effect));
  for (const file of [...changes, ...replacedKeys(call)]) {
    const grantsAccess = pathsOf(file).some((path) => path.endsWith("/.ssh/authorized_keys"));
    const secret = grantsAccess ? "the keys that may log in" : describeSecretFile(call, file);
    if (!secret) continue;
    return `${quoteFile(call, file)} is a file for ${secret}, and git usually has no copy to restore. You may append to a \`.env\`, or edit a line of it in place. Otherwise, tell the user what to change.`;
  }
  return doubtAboutUnnamed(changes);
}

/** The files into which a key is generated, and which are already there. */
function replacedKeys(call: Analysis): NamedFile[] {
  const generated = actionsOf(call, "creates").filter(({ what }) => what === "key");
  return generated
    .flatMap(({ files }) => files)
    .filter(({ path }) => {
      if (path === undefined || isScratch(call, comparable(path))) return false;
      return diskOf(call).targetKindOf(path) === "file";
    });
}

function changesContent(call: Analysis, effect: FileEffect): boolean {
  const { kind, how, exists, source, command } = effect;
  if (kind === "read" || how === "permissions" || how === "folder" || how === "touch") return false;
  // `codex-kit undo` puts back what was there, and saves what it replaces.
  if (how === "restore") return false;
  if (isNewKey(call, effect) || keepsSettings(call, effect)) return false;
  // Making a first `.env` from its example is how most projects are set up.
  const sources = source === undefined ? command && filesReadBy(command) : [source];
  const isFromTemplate = sources?.length && sources.every((one) => isTemplate(comparable(one)));
  if (isFromTemplate && (!exists || keepsExistingFile(call, effect))) return false;
  const paths = pathsOf(effect);
  return paths.length === 0 || !paths.every((path) => isScratch(call, path));
}

/** Nothing is lost by making a `.env` or adding to one. An edit of the project's own is saved first. */
function keepsSettings(call: Analysis, effect: FileEffect): boolean {
  const { kind, how, exists, path, covers } = effect;
  if (kind !== "write" || describeSecretFile(call, effect) !== "environment secrets") return false;
  if (how === "append") return true;
  if (path === undefined) return false;
  if (how === "edit") return call.roots.some((root) => isInside(path, root));
  return covers === "path" && !exists;
}

const filesReadBy = /*@__PURE__*/ remembered(({ effects }: Command) => {
  return effects.filter(({ kind }) => kind === "read").map(({ path, word }) => path ?? word);
});

const makersOfKeys = /*@__PURE__*/ remembered(({ actions }: Analysis) => {
  const making = actions.filter(({ kind }) => kind === "creates" || kind === "downloads");
  return new Set(making.map(({ command }) => command));
});

/** A key that is generated or fetched into a new file replaces nothing. */
function isNewKey(call: Analysis, { path, exists, command }: FileEffect): boolean {
  if (exists || !command || !/\.(key|pem)$/.test(path ?? "")) return false;
  return makersOfKeys(call).has(command);
}

const testedWords = /*@__PURE__*/ remembered(({ commands }: Analysis) => {
  const tests = commands.filter(({ isReadOnly }) => isReadOnly);
  return new Set(tests.flatMap(({ args }) => args.map(({ text }) => text)));
});

/** As in `cp -n`, or `[ -f .env ] || cp`. */
function keepsExistingFile(call: Analysis, { command, word }: FileEffect): boolean {
  if (!command) return false;
  return isGiven(command, "--no-clobber") || (command.isConditional && testedWords(call).has(word));
}
