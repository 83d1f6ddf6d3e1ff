// The analysis leaves a path open if a program computes it. A few such words are common enough, and
// wide enough, for the rule about wide deletion to work them out.
import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { comparable, parentOf } from "../paths.js";

const OWN_HOME = /^\/(home|Users)\/(\$\{?(USER|LOGNAME)\}?|\$\(whoami\))(\/\*?)?$/;
const HERE = /^(~\+|\$\((realpath|readlink -f) \.\))\/?$/;
const ABOVE =
  /^(\$\(dirname "?\$(PWD|\(pwd\))"?\)|\$\{PWD%\/\*\}|\$\((realpath|readlink -f) \.\.\))\/?$/;
const PLAIN_LISTING = /^(\$\(|`)ls( -[1aA]+)?[)`]$/;

/** The same effect, with its path filled in if its word is one of the usual ones. */
export function withComputedPath(call: Analysis, effect: FileEffect): FileEffect {
  const { word, path } = effect;
  if (path !== undefined) return effect;
  if (OWN_HOME.test(word)) return { ...effect, path: call.home };
  if (call.commands.some(({ name }) => name === "cd" || name === "pushd")) return effect;

  if (HERE.test(word)) return { ...effect, path: call.cwd };
  if (ABOVE.test(word)) return { ...effect, path: parentOf(comparable(call.cwd)) };
  // A move with such a word is usually a loop that renames each file.
  return PLAIN_LISTING.test(word) && effect.how !== "move"
    ? { ...effect, path: call.cwd, covers: "contents" }
    : effect;
}
