// The analysis leaves a path open if a program computes it. A few such words are common enough, and
// wide enough, for the rule about wide deletion to work them out.
import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { lineOf } from "../commands.js";
import { changesFolder } from "../folder-changes.js";
import { comparable, parentOf } from "../paths.js";

/** As in `/home/$USER`. */
const OWN_HOME = /^\/(home|Users)\/(\$\{?(USER|LOGNAME)\}?|\$\(whoami\))(\/\*?)?$/;
/** As in `$(realpath .)`. */
const HERE = /^(~\+|\$\((realpath|readlink -f) \.\))\/?$/;
/** As in `$(dirname "$PWD")`. */
const ABOVE =
  /^(\$\(dirname "?\$(PWD|\(pwd\))"?\)|\$\{PWD%\/\*\}|\$\((realpath|readlink -f) \.\.\))\/?$/;
/** All the names in the current folder, or all but those that a `grep -v` spares. */
const LISTING = /^ls( -[1aA]+)?( *\| *e?grep( -\w+)? -[a-zA-Z]{0,4}v[^|]*)?$/;

/** The same effect, with its path filled in if its word is one of the usual ones. */
export function withComputedPath(call: Analysis, effect: FileEffect): FileEffect {
  const { word, path } = effect;
  if (path !== undefined) return effect;
  if (OWN_HOME.test(word)) return { ...effect, path: call.home };
  if (call.commands.some(changesFolder)) return effect;

  if (HERE.test(word)) return { ...effect, path: call.cwd };
  if (ABOVE.test(word)) return { ...effect, path: parentOf(comparable(call.cwd)) };
  // A move with such a word is usually a loop that renames each file.
  return LISTING.test(producerOf(effect)) && effect.how !== "move"
    ? { ...effect, path: call.cwd, covers: "contents" }
    : effect;
}

/** The code that prints an effect's paths: that of a substitution, or the two stages before xargs. */
function producerOf({ word, command }: FileEffect): string {
  const substituted = /^(?:\$\(|`)(.*)[)`]$/.exec(word)?.[1];
  if (substituted !== undefined) return substituted;
  // The analysis shows what xargs fills in as `{}`, or as `(the input of xargs)`.
  const isInputOfXargs =
    command?.wrappers.at(-1)?.name === "xargs" && /^(\(the input|\{\}$)/.test(word);
  if (!isInputOfXargs) return "";
  const stages = command.stdin.from.flatMap((last) => [...last.stdin.from, last]);
  // A bar inside a pattern is no pipe.
  return stages.map((stage) => lineOf(stage).replaceAll("|", "")).join(" | ");
}
