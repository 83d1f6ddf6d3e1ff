// Questions about the files of a call.

import { type CallInput, toAnalysis } from "../files/analyse.js";
import { diskOf } from "../files/disk.js";
import { checkGlobs, type Globs } from "../files/glob-list.js";
import { atMostUnknown, Matcher } from "../files/match.js";
import type { Analysis, Certainty, FileEffect, NamedFile } from "../model/types.js";

/** It only saves parsing the same globs again for each file of a call. */
const MATCHERS = /*@__PURE__*/ new WeakMap<Analysis, Map<string, Matcher>>();

/**
 * Whether a call prints, copies, sources or sends the content of a matching file. Naming a file, as
 * `ls` does, is not reading it. It is `unknown` when something is opaque, when a search goes through
 * a folder that may hold a match, and when a program with no definition is given a matching file.
 *
 * @param call A hook's input, or the result of `analyse`.
 * @example
 * reads(input, [".env*", "!.env.example", "~/.ssh/**"]);
 */
export function reads(call: CallInput | Analysis, globs: Globs): Certainty {
  return ask(toAnalysis(call), globs, ({ kind }) => kind === "read");
}

/**
 * Whether a call writes, moves or deletes a matching file, also as part of a folder. It is
 * `unknown` when something is opaque, when a path comes at run time, and when a program with no
 * definition is given a matching file.
 *
 * @param call A hook's input, or the result of `analyse`.
 * @example
 * changes(input, "db/migrations/**");
 */
export function changes(call: CallInput | Analysis, globs: Globs): Certainty {
  // Making a folder that is already there changes nothing.
  return ask(
    toAnalysis(call),
    globs,
    ({ kind, how, exists }) => kind !== "read" && !(how === "folder" && exists),
  );
}

/**
 * Whether one of the `effects` or `mentions` of an analysis reaches a matching file. Unlike `reads`
 * and `changes`, it takes no account of the effect's `doubt` or of what is opaque.
 *
 * @example
 * call.effects.filter((effect) => effect.exists && matchesFile(call, effect, "db/**") === "yes");
 */
export function matchesFile(analysis: Analysis, file: NamedFile, globs: Globs): Certainty {
  return matcherFor(analysis, globs).matches(file);
}

function ask(
  analysis: Analysis,
  globs: Globs,
  isAsked: (effect: FileEffect) => boolean,
): Certainty {
  const matcher = matcherFor(analysis, globs);
  let isInDoubt = analysis.opaque.length > 0;
  for (const effect of analysis.effects.filter(isAsked)) {
    const match = matcher.matches(effect);
    const answer = effect.doubt ? atMostUnknown(match) : match;
    if (answer === "yes") return answer;
    if (answer === "unknown") isInDoubt = true;
  }
  isInDoubt ||= analysis.mentions.some((mention) => matcher.matches(mention) !== "no");
  return isInDoubt ? "unknown" : "no";
}

function matcherFor(analysis: Analysis, globs: Globs): Matcher {
  const list = checkGlobs(globs);
  const matchers = MATCHERS.get(analysis) ?? new Map<string, Matcher>();
  MATCHERS.set(analysis, matchers);

  const key = list.join("\0");
  const matcher = matchers.get(key) ?? new Matcher(list, analysis, diskOf(analysis));
  matchers.set(key, matcher);
  return matcher;
}
