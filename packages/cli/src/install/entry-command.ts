// The shell text of our entries. Codex's trust covers it, so a change to the text of a pinned or a
// fail-closed entry would switch off every installed guard.
import { COPIES_FOLDER, GIT_FOLDER_QUESTION, LAUNCHER_FILE } from "@codex-kit/hooks/internal";
import { singleQuoted } from "@codex-kit/protocol/internal";
import { escapeForPosix, escapeForPowerShell } from "../shell-quoting.js";

/** What a pinned entry runs. Paths start from the root of the repository. */
export interface PinnedScript {
  /** The entry's own bundle. */
  bundle: string;
  /** The first bundle of its source, after which the copy is named. */
  first: string;
  event: string;
}

const ASK_FOR_GIT_FOLDER = `git ${GIT_FOLDER_QUESTION.join(" ")}`;
const ASK_FOR_OUTER_GIT_FOLDER =
  'git -C "$root/.." -c safe.bareRepository=explicit rev-parse --path-format=absolute --git-common-dir';

/**
 * Sets `$script` to the launcher of the copy. If there is no copy, it takes the bundle of the main
 * checkout, whose hooks.json Codex reads in every worktree, or else that of this checkout. Codex
 * mostly starts in the root, where the first test saves starting git.
 *
 * A `git init` in the session's subfolder makes a repository that has neither. Then the copy of the
 * repository around it goes on answering.
 */
export const FIND_PINNED_SCRIPT = [
  `git=.git; { [ -d .git/${COPIES_FOLDER} ] || git=$(${ASK_FOR_GIT_FOLDER}); } &&`,
  `if [ -e "$git/$copy" ]; then script="$git/$copy/${LAUNCHER_FILE}";`,
  'elif [ -e "${git%.git}$bundle" ]; then script="${git%.git}$bundle";',
  'elif root=$(git rev-parse --show-toplevel) && [ -e "$root/$bundle" ]; then script="$root/$bundle";',
  `else git=$(${ASK_FOR_OUTER_GIT_FOLDER} 2>/dev/null) && script="$git/$copy/${LAUNCHER_FILE}";`,
  'fi && [ -s "$script" ] &&',
].join(" ");

/**
 * Exits as the hook did if it answered, which means that it read its input and exited with 0 or 2.
 * Node exits with 0 on a file that was emptied, and only the unread input shows that.
 */
export const EXIT_IF_ANSWERED =
  " && code=0 || code=$?; read -r unread || :; case $code$unread in 0|2) exit $code;; esac;";

/**
 * Blocks when the command before it fails. It drains stdin and prints its message ($0). It prints
 * nothing if the exit code ($1) is 2 and the input was read, since that was a deliberate block.
 */
export const BLOCK_ON_FAILURE = ` || /bin/sh -c '[ $(command -p wc -c) = 0 ] && [ $1 = 2 ] || printf "%s (exit code %s)" "$0" $1 >&2; exit 2'`;

/** The arguments tell a launcher which entry is meant, and a bundle where to make the copy. */
export function pinnedCommand(program: string, { bundle, first, event }: PinnedScript): string {
  const paths = `bundle="${escapeForPosix(bundle)}" copy="${COPIES_FOLDER}/${escapeForPosix(first)}"`;
  return `${paths} ${FIND_PINNED_SCRIPT} ${program} "$script" ${event} "$git/$copy"`;
}

const EXIT_WITHOUT_GIT = "if (-not $git) { exit 1 }";
const IF_NO_SCRIPT = "if (-not (Test-Path -LiteralPath $script))";

/** The same steps for PowerShell. Codex sees no exit code 2 from it, so only `onFailure` blocks. */
export function pinnedPowerShellCommand(
  call: string,
  { bundle, first, event }: PinnedScript,
): string {
  const copy = `$git/${COPIES_FOLDER}/${escapeForPowerShell(first)}`;
  const takeOuterCopy = `$git = ${ASK_FOR_OUTER_GIT_FOLDER}; ${EXIT_WITHOUT_GIT}; $script = "${copy}/${LAUNCHER_FILE}"`;
  const takeThisCheckout = `$root = git rev-parse --show-toplevel; if (-not $root) { exit 1 }; $script = "$root/$bundle"; ${IF_NO_SCRIPT} { ${takeOuterCopy} }`;
  return [
    `$bundle = "${escapeForPowerShell(bundle)}"`,
    `$git = ${ASK_FOR_GIT_FOLDER}`,
    EXIT_WITHOUT_GIT,
    `$copy = "${copy}"`,
    String.raw`$script = ($git -replace '\.git$') + $bundle`,
    `if (Test-Path -LiteralPath $copy) { $script = "$copy/${LAUNCHER_FILE}" } else${IF_NO_SCRIPT} { ${takeThisCheckout} }`,
    "if (-not (Get-Item -LiteralPath $script).Length) { exit 1 }",
    `${call} $script ${event} $copy`,
  ].join("; ");
}

/** Makes a command block when its hook cannot answer, since Codex 0.145.0 has no `onFailure`. */
export function failingClosed(command: string, program: string, message: string): string {
  const node = `"$(${program} --version 2>/dev/null || echo none)"`;
  const format = "'%s (exit code %s) Node found: %s, needed: 20.19 or later.'";
  return `${command}${EXIT_IF_ANSWERED} printf ${format} ${singleQuoted(message)} $code ${node} >&2; exit 2`;
}

/** The same for a plugin's hook. Codex checks a plugin's files, so its bundle cannot be emptied. */
export function failingClosedInPlugin(command: string, message: string): string {
  return `${command}${BLOCK_ON_FAILURE} ${singleQuoted(message)} $?`;
}
