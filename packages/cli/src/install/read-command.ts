// Takes apart the commands that handler.ts writes, and those of earlier releases.
import { unescapeForPosix } from "../shell-quoting.js";
import { FAIL_CLOSED } from "./handler.js";

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;

/** A last argument in double quotes, which is how our commands name their script. */
const LAST_ARGUMENT = new RegExp(` (${QUOTED})$`, "s");

/** The id of the blob, among the arguments of `COPY_FROM_GIT`. */
const BLOB_ID = /' ([0-9a-f]{40,64}) "/;

/** The command that `restoringCommand` writes. Its groups are the script and the executable. */
const RESTORING_COMMAND = new RegExp(
  String.raw`^bundle=(${QUOTED}) && \[ -s "\$bundle" \] \|\| bundle=\$\(/bin/sh -c '[^']*' \w+ ${QUOTED}\) && (.*) "\$bundle"$`,
  "s",
);

/**
 * One of our commands as plain `EXECUTABLE "SCRIPT"`, whatever form its fallback has and whichever
 * release wrote it. Any other command comes back unchanged.
 */
export function withoutFallback(command: string): string {
  const [attempt = ""] = command.split(` || ${FAIL_CLOSED}`);
  const [, script, program] = RESTORING_COMMAND.exec(attempt) ?? [];
  return script ? `${program} ${script}` : attempt;
}

/**
 * The script that a command in our form, or in that of `@goodfoot/codex-hooks`, runs. An anchor
 * such as `${PLUGIN_ROOT}` stays in it as text.
 */
export function scriptIn(command: string): string | undefined {
  const [, quoted] = LAST_ARGUMENT.exec(withoutFallback(command)) ?? [];
  if (!quoted?.endsWith('.mjs"')) return undefined;
  return unescapeForPosix(quoted.slice(1, -1));
}

/** What one of our commands runs its script with, as `--executable` would give it. */
export function executableIn(command: string): string {
  return withoutFallback(command).replace(LAST_ARGUMENT, "");
}

/** The id of the copy in git that one of our commands falls back on, if it has such a fallback. */
export function blobIdIn(command: string): string | undefined {
  return BLOB_ID.exec(command)?.[1];
}
