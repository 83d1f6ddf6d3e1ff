// A secret file can leave the machine inside a folder, with no output in which to mask it.

import { diskOf } from "@codex-kit/analysis/internal";
import type { Action, Analysis, Command, Exclusions } from "@codex-kit/hooks/files";
import { readSmallFile, sharedMasker } from "@codex-kit/hooks/internal";
import { paths } from "@codex-kit/protocol/internal";
import { repositoriesOf } from "../../losses/git/repository.js";
import { quote } from "../../quote.js";
import type { RuleContext, RuleResult } from "../../rule.js";
import { type ActionOf, actionsOf } from "./actions.js";
import { searchForSecrets } from "./secret-search.js";

const MAX_NAMED_FILES = 5;

/** Why `git add` must not take these folders, if there is a reason. */
export function reasonAgainstStagingFolders(
  call: Analysis,
  action: ActionOf<"stages">,
  context: RuleContext | undefined,
): RuleResult {
  const { exclusions } = action;
  if (!exclusions) return undefined;
  const mayAskGit = context !== undefined && context.kind !== "test";
  const isStaged = (path: string): boolean =>
    !mayAskGit || wouldBeStaged(call, path, exclusions, context);
  const advice = exclusions.usesGitignore ? "Add it to `.gitignore`, or" : "Drop `--force`, or";
  return reasonAgainst(call, action, exclusions, isStaged, `a commit would publish. ${advice}`);
}

/** Why the line must not send the folders that it copies or packs, if there is a reason. */
export function reasonAgainstSendingFolders(call: Analysis): RuleResult {
  const sent = actionsOf(call, "packs").filter(({ command }) => isArchiveSent(call, command));
  for (const action of [...actionsOf(call, "sends"), ...sent]) {
    if (!action.exclusions) continue;
    const harm = "would leave this machine. Ask the user, or";
    const result = reasonAgainst(call, action, action.exclusions, () => true, harm);
    if (result) return result;
  }
  return undefined;
}

function reasonAgainst(
  call: Analysis,
  { files, command }: Action,
  exclusions: Exclusions,
  isTaken: (path: string) => boolean,
  harm: string,
): RuleResult {
  const [workingFolder = call.cwd] = command.folders;
  const folders = files.flatMap(({ path, covers }) => (path && covers === "path" ? [path] : []));
  const searches = folders.map((top) => searchForSecrets(call, top, exclusions, workingFolder));
  const secrets = searches.flatMap(({ found }) => found).filter(isTaken);
  if (secrets.length === 0) {
    const isComplete = searches.every((search) => search.isComplete);
    return isComplete ? undefined : { unchecked: "A folder is too large to search for secrets." };
  }

  const named = secrets.slice(0, MAX_NAMED_FILES);
  const shown = named.map((path) => paths.relative(workingFolder, path).replaceAll(paths.sep, "/"));
  // git's patterns are paths. Those of other programs match a name at any depth.
  const names = exclusions.syntax?.includes(":!")
    ? shown
    : named.map((path) => paths.basename(path));
  const options = [...new Set(names)].map((name) => exclusions.syntax?.replace("NAME", () => name));
  const cure = exclusions.syntax
    ? `leave it out with ${quote(options.join(" "))}`
    : "name only the files that are needed";
  return `This takes in ${shown.map(quote).join(", ")}, whose secrets ${harm} ${cure}.`;
}

/**
 * git has more lists of files to ignore than `.gitignore`. A file that it already tracks is the
 * team's own, unless an edit has brought a secret into it.
 */
function wouldBeStaged(
  call: Analysis,
  path: string,
  { usesGitignore }: Exclusions,
  context: RuleContext,
): boolean {
  const repository = repositoriesOf(context).around(paths.dirname(path));
  if (!repository || diskOf(call).kindOf(path) === "missing") return true;
  const name = repository.nameOf(path);
  const committed = repository.tryAsk(["cat-file", "blob", `:0:${name}`]);
  if (committed === undefined) {
    return !usesGitignore || repository.tryAsk(["check-ignore", "--", name]) === undefined;
  }
  const content = readSmallFile(path) ?? "";
  const secrets = sharedMasker(call.root)
    .find(content)
    .filter(({ isSure }) => isSure);
  return secrets.some(({ start, end }) => !committed.includes(content.slice(start, end)));
}

/** Whether a command that uses the network gets what the packer prints, or reads what it writes. */
function isArchiveSent(call: Analysis, packer: Command): boolean {
  const online = call.actions.filter(({ kind }) => kind === "sends" || kind === "downloads");
  const carriers = new Set([packer]);
  const archives = new Set<string | undefined>();
  for (const command of call.commands) {
    const { stdin, effects } = command;
    const readsArchive = effects.some(({ kind, path }) => kind === "read" && archives.has(path));
    if (readsArchive || stdin.from.some((source) => carriers.has(source))) carriers.add(command);
    if (!carriers.has(command)) continue;
    for (const { kind, path } of effects) {
      if (kind === "write" && path !== undefined) archives.add(path);
    }
  }
  return online.some(({ command, files }) => {
    return carriers.has(command) || files.some(({ path }) => archives.has(path));
  });
}
