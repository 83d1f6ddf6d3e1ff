// Analyses a hook's command with the values that its shell will have. Nothing is run.
import { homedir } from "node:os";
import { basename } from "node:path";
import {
  type Analysis,
  analyse,
  type Invocation,
  type Piece,
  type Program,
  type ShellWord,
} from "@codex-kit/analysis";
import { piecesOf, wordFrom } from "@codex-kit/analysis/internal";
import type { Checkout } from "../../git.js";

/** What a command's variables and substitutions are filled from. */
export interface Surroundings {
  cwd: string;
  variables: NodeJS.ProcessEnv;
  checkout: Checkout | undefined;
  /** The shell that runs the command. */
  shell: string;
}

const GIT_QUERY = "$(git rev-parse";

/** With this record, the paths that a command tests for are among the `mentions`. */
export const TEST: Program = { names: ["test", "["] };

export function readHookCommand(command: string, around: Surroundings): Analysis {
  const { cwd, variables, checkout } = around;
  const git: Program = { names: ["git"], prints: (call) => folderFromGit(call, checkout) };
  return analyse(
    { tool_name: "Bash", tool_input: { command }, cwd },
    { shell: "bash", root: cwd, environment: variables, programs: [git, TEST] },
  );
}

/** Outside a repository git prints nothing, and a path then starts at the file system's root. */
function folderFromGit(
  { args }: Invocation,
  checkout: Checkout | undefined,
): ShellWord | undefined {
  const [subcommand, ...options] = args.map(({ text }) => text);
  const asked = options.at(-1);
  if (subcommand !== "rev-parse") return undefined;
  if (asked !== "--show-toplevel" && asked !== "--git-common-dir") return undefined;
  const folder = asked === "--show-toplevel" ? checkout?.root : checkout?.gitFolder;
  const text = `${GIT_QUERY} ${options.join(" ")})`;
  return wordFrom([{ kind: "generated", text, standIn: folder ?? "" }]);
}

/** Whether a part of a word is lost when git refuses the checkout. */
export function needsGit(word: ShellWord): boolean {
  return piecesOf(word).some(
    ({ kind, text }) => kind === "generated" && text.startsWith(GIT_QUERY),
  );
}

export function unsetVariableIn(word: ShellWord): string | undefined {
  const names = piecesOf(word).map((piece) => piece.kind === "generated" && piece.unsetVariable);
  return names.find((name) => typeof name === "string");
}

/** Whether a word names the same file from whichever folder of the checkout the hook starts in. */
export function isAnchored(word: ShellWord): boolean {
  return piecesOf(word).some(isAnchor) || /^([/\\]|[a-z]:)/i.test(word.text);
}

function isAnchor(piece: Piece): boolean {
  if (piece.kind === "generated") return /^([/\\]|[a-z]:|$)/i.test(piece.standIn);
  if (piece.kind !== "folder" || piece.folder === "current") return false;
  return piece.of === undefined || isAnchored(piece.of);
}

/** Whether the shell cuts a word in two, since it has no quotes and a value holds a space. */
export function isSplit(word: ShellWord, { shell, cwd }: Surroundings): boolean {
  return piecesOf(word).some((piece) => {
    if (!("isUnquoted" in piece)) return false;
    // zsh splits only the output of a command.
    if (basename(shell) === "zsh" && !piece.text.startsWith("$(")) return false;
    if (piece.kind !== "folder") return piece.kind === "generated";
    return /\s/.test(piece.folder === "home" ? homedir() : cwd);
  });
}
