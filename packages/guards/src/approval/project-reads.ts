// An approval skips the user, so here any doubt means no.

import { diskOf } from "@codex-kit/analysis/internal";
import type { Analysis, Command, FileEffect } from "@codex-kit/hooks/files";
import type { ShellWord } from "@codex-kit/hooks/shell";
import { fs, isInside, paths, realPathOf } from "@codex-kit/protocol/internal";
import { comparable } from "../paths.js";
import { secretsRead } from "../rules/secrets-read.js";
import { describeSecretFile, describeSecretPath } from "../rules/support/secret-files.js";

/** A folder with more entries than this is not searched for secrets, and so is not approved. */
const MAX_ENTRIES = 20_000;

/** These print the environment or other programs' arguments, either of which may hold a token. */
const SHOWS_ENVIRONMENT = /^(env|printenv|set|export|declare|typeset|ps|pgrep)$/;

/** Whether all that a read-only call looks at lies in the project, and none of it is a secret. */
export function readsOnlyProjectFiles(call: Analysis): boolean {
  return (
    secretsRead.check(call) === undefined &&
    call.commands.every((command) => namesOnlyProjectFiles(call, command)) &&
    call.effects.every((effect) => isHarmlessRead(call, effect))
  );
}

/** Only the session's own project counts, because the model chooses the call's folder. */
function isInProject({ root }: Analysis, path: string): boolean {
  return isInside(realPathOf(path), realPathOf(root));
}

/** Listing a folder is no effect, so the arguments themselves are looked at too. */
function namesOnlyProjectFiles(call: Analysis, command: Command): boolean {
  const program = command.canonicalName;
  if (SHOWS_ENVIRONMENT.test(program)) return false;
  if (command.stdin.text && !command.stdin.text.known) return false;
  const readsEnvironment = ({ text }: ShellWord): boolean =>
    /^env:/i.test(text) || (/^(jq|yq|awk)$/.test(program) && /\benv(iron)?\b/i.test(text));
  if (command.args.some(readsEnvironment)) return false;
  return command.folders.every((folder) => {
    if (folder === undefined || !isInProject(call, folder)) return false;
    return command.args.every((word) => staysInside(call, folder, word));
  });
}

function staysInside(call: Analysis, folder: string, { text, known }: ShellWord): boolean {
  // A variable may hold a token or any path. Only a glob may be left for run time.
  if (!known && /[$`~]/.test(text)) return false;
  const value = text.replace(/^--?[\w-]+=|^-[a-z](?=[/.])/i, "");
  // After a `cd` or a link, it is not certain where `..` leads.
  if (value.split(/[\\/]/).includes("..")) return false;
  const path = paths.resolve(folder, value);
  // A pattern such as `/api/users` looks like a path, but names nothing on disk.
  return isInProject(call, path) || (known && diskOf(call).targetKindOf(path) === "missing");
}

function isHarmlessRead(call: Analysis, effect: FileEffect): boolean {
  const { path, command } = effect;
  if (path === undefined || !isInProject(call, path)) return false;
  if (describeSecretFile(call, effect)) return false;
  const readsFolder = effect.recursive || effect.covers !== "path";
  if (!readsFolder || !diskOf(call).isFolder(path)) return true;
  // A plain glob has an effect of its own for each file that it matches.
  if (!effect.recursive && effect.glob !== undefined) return true;
  return !mayHoldSecret(call, path, skipsHiddenFiles(command));
}

function skipsHiddenFiles(command: Command | undefined): boolean {
  if (command?.canonicalName !== "rg") return false;
  // A glob or a file type can bring hidden files back in.
  const widens = /^(-[a-zA-Z]*[ugt.]|--(hidden|unrestricted|i?glob|type))/;
  return !command.args.some(({ text }) => widens.test(text));
}

function mayHoldSecret(call: Analysis, top: string, skipsHidden: boolean): boolean {
  const folders = [top];
  let entries = 0;
  for (const folder of folders) {
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      if (++entries > MAX_ENTRIES) return true;
      if (entry.name === ".git" || entry.name === "node_modules") continue;
      if (skipsHidden && entry.name.startsWith(".")) continue;
      const path = paths.join(folder, entry.name);
      if (entry.isDirectory()) folders.push(path);
      else if (isSecretOrLeadsOut(call, path, entry.isSymbolicLink())) return true;
    }
  }
  return false;
}

function isSecretOrLeadsOut(call: Analysis, path: string, isLink: boolean): boolean {
  if (describeSecretPath(call, comparable(path))) return true;
  if (!isLink) return false;
  const target = realPathOf(path);
  return !isInProject(call, target) || describeSecretPath(call, comparable(target)) !== undefined;
}
