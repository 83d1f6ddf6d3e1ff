// Unified diffs, as `patch` and `git apply` take them.

import type { ShellWord } from "../../model/types.js";
import { known } from "../../model/words.js";
import type { CommandRecord, ProgramEffect } from "../types.js";
import {
  deleting,
  HERE,
  inFolder,
  reading,
  SOME_INSIDE,
  writing,
  writingOutput,
} from "./effects.js";
import { revertingDiff } from "./git/listings.js";

export function patch(): CommandRecord {
  return {
    options: `p|strip= i|input= o|output= d|directory= r|reject-file=> B|prefix= D|ifdef= F|fuzz=
      V|version-control= z|suffix= R|reverse N|forward f|force s|silent b|backup C|dry-run|check`,
    folders: (call) => call.values("--directory"),
    effects: (call) => {
      const [target, patchFile = call.value("--input")] = call.operands;
      const effects = reading(patchFile);
      if (call.has("--dry-run")) return effects;
      if (call.has("--output"))
        return [...effects, ...reading(target), ...writingOutput(call.value("-o"))];
      if (target) return [...effects, ...writing(target, { how: "edit" })];
      const text = patchFile ? undefined : call.stdin.text;
      return [...effects, ...patchEffects(text, call.value("--strip")?.text)];
    },
    actions: (call) =>
      call.has("--dry-run", "--output") ? [] : revertingDiff(call, call.values("--input")),
  };
}

/**
 * What applying a diff does. If the line does not spell the diff out, any file may change.
 * @param strip How many folders are cut from the start of each path. By default, all are.
 */
export function patchEffects(
  diff: ShellWord | undefined,
  strip: string | undefined,
  folder?: ShellWord,
): ProgramEffect[] {
  const pathOf = (header: string): ShellWord => {
    const parts = header.split("/").slice(strip === undefined ? -1 : Number(strip));
    return inFolder(folder, known(parts.join("/")));
  };

  const effects: ProgramEffect[] = [];
  const sections = diff?.text.split(/^(?=--- .*\r?\n\+\+\+ )/m) ?? [];
  for (const section of sections) {
    const [, from, to] = /^--- ([^\t\r\n]+).*\r?\n\+\+\+ ([^\t\r\n]+)/.exec(section) ?? [];
    if (!from || !to) continue;
    const added = section.match(/^\+.*/gm)?.slice(1) ?? [];
    const text = known(added.map((line) => `${line.slice(1)}\n`).join(""));
    if (to === "/dev/null") effects.push(...deleting(pathOf(from)));
    else
      effects.push(
        ...writing(pathOf(to), { how: from === "/dev/null" ? undefined : "edit", text }),
      );
  }
  const isComplete = diff?.known && effects.length > 0 && !/^(rename|copy) to /m.test(diff.text);
  return isComplete ? effects : [...effects, ...writing(folder ?? HERE, SOME_INSIDE)];
}
