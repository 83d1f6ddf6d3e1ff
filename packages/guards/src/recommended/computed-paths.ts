// The analysis leaves a path open if a program computes it. A few such words are common enough, and
// wide enough, for the rule about wide deletion to work them out.
import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { changesFolder } from "../folder-changes.js";
import { comparable, parentOf } from "../paths.js";
import { lineOfPipeline, pipelineBehind } from "../pipelines.js";
import { remembered } from "../remembered.js";

/** As in `/home/$USER`. */
const OWN_HOME = /^\/(home|Users)\/(\$\{?(USER|LOGNAME)\}?|\$\(whoami\))(\/\*?)?$/;
/** As in `$(realpath .)`. */
const HERE = /^(~\+|\$\((realpath|readlink -f) \.\))\/?$/;
/** As in `$(dirname "$PWD")`. */
const ABOVE =
  /^(\$\(dirname "?\$(PWD|\(pwd\))"?\)|\$\{PWD%\/\*\}|\$\((realpath|readlink -f) \.\.\))\/?$/;
/** All the names in the current folder, or all that git tracks, but for those that `grep -v` spares. */
const LISTING = /^(ls( -[1aA]+)?|git ls-files( -z)?)( \| e?grep( -\w+)? -[a-zA-Z]{0,4}v[^|]*)?$/;

const movesElsewhere = /*@__PURE__*/ remembered(({ commands }: Analysis) =>
  commands.some(changesFolder),
);

/** The same effect, with its path filled in if its word is one of the usual ones. */
export function withComputedPath(call: Analysis, effect: FileEffect): FileEffect {
  const { word, path } = effect;
  if (path !== undefined) return effect;
  if (OWN_HOME.test(word)) return { ...effect, path: call.home };
  if (movesElsewhere(call)) return effect;

  if (HERE.test(word)) return { ...effect, path: call.cwd };
  if (ABOVE.test(word)) return { ...effect, path: parentOf(comparable(call.cwd)) };
  // A move with such a word is usually a loop that renames each file.
  if (effect.how === "move") return effect;
  const takesAll = LISTING.test(lineOfPipeline(pipelineBehind(effect)));
  return takesAll ? { ...effect, path: call.cwd, covers: "contents" } : effect;
}
