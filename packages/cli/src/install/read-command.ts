// Takes apart the commands that handler.ts writes, and those that earlier releases have stored.
import { COPIES_FOLDER } from "@codex-kit/hooks/internal";
import { unescapeForPosix } from "../shell-quoting.js";
import { BLOCK_ON_FAILURE, EXIT_IF_ANSWERED, FIND_PINNED_SCRIPT } from "./entry-command.js";
import { ANCHORS } from "./target.js";

const IN_QUOTES = String.raw`(?:[^"\\]|\\.)*`;
const QUOTED = `"${IN_QUOTES}"`;

/** A last argument in double quotes, which is how our commands name their script. */
const LAST_ARGUMENT = new RegExp(` (${QUOTED})$`, "s");

/** What comes before and after `FIND_PINNED_SCRIPT` in a pinned command. */
const PINNED_PATHS = new RegExp(
  `^bundle="(${IN_QUOTES})" copy="${COPIES_FOLDER}/(${IN_QUOTES})" $`,
  "s",
);
const PINNED_CALL = /^ (.*) "\$script" \w+ "\$git\/\$copy"$/s;

/** An earlier command that took its bundle from a git blob. Its groups are the script and the executable. */
const EARLIER_RESTORING_COMMAND = new RegExp(
  String.raw`^bundle=(${QUOTED}) && \[ -s "\$bundle" \] \|\| bundle=\$\(/bin/sh -c '[^']*' \w+ ${QUOTED}\) && (.*) "\$bundle"$`,
  "s",
);

/**
 * One of our commands as plain `EXECUTABLE "SCRIPT"`, whatever it does around that and whichever
 * release wrote it. Any other command comes back unchanged.
 */
export function withoutFallback(command: string): string {
  const attempt = attemptIn(command);
  const pinned = pinnedPartsOf(attempt);
  if (pinned) return `${pinned.program} "${ANCHORS.checkout}/${pinned.bundle}"`;
  const [, script, program] = EARLIER_RESTORING_COMMAND.exec(attempt) ?? [];
  return script ? `${program} ${script}` : attempt;
}

/** The path in the repository after which a pinned command's copy is named. */
export function pinnedBundleIn(command: string): string | undefined {
  const pinned = pinnedPartsOf(attemptIn(command));
  return pinned && unescapeForPosix(pinned.first);
}

function attemptIn(command: string): string {
  const fallback = command.includes(EXIT_IF_ANSWERED) ? EXIT_IF_ANSWERED : BLOCK_ON_FAILURE;
  const [attempt = ""] = command.split(fallback);
  return attempt;
}

/** The parts are still shell text. */
function pinnedPartsOf(
  attempt: string,
): Record<"bundle" | "first" | "program", string> | undefined {
  const [before = "", after = ""] = attempt.split(FIND_PINNED_SCRIPT);
  const [, bundle, first] = PINNED_PATHS.exec(before) ?? [];
  const [, program] = PINNED_CALL.exec(after) ?? [];
  return bundle && first && program ? { bundle, first, program } : undefined;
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
