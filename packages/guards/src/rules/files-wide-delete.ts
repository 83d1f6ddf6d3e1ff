import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { doubtAboutUnnamed } from "../doubts.js";
import { pathsOf } from "../paths.js";
import { quoteFile } from "../quote.js";
import type { Rule, RuleResult } from "../rule.js";
import type { RuleManual } from "./support/manual.js";
import { isDestructive, verbOf, wideTargetOf } from "./support/wide-effects.js";
import { isVitalFile } from "./support/wide-folders.js";

export const filesWideDelete = { id: "files.wide-delete", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Deleting, moving or re-owning a wide folder, or all that it holds.",
  denies: ["find /usr -type f -delete", "rm -rf /usr", "chmod -R 777 /etc"],
  allows: ["rm -rf dist /tmp/build-1", "find . -name '*.pyc' -delete"],
};

function check(call: Analysis): RuleResult {
  const effects = call.effects.filter(isDestructive);
  for (const effect of effects) {
    const target = wideTargetOf(call, effect);
    if (!target) continue;
    return `This would ${verbOf(effect)} ${target}. Name only the files or folders that the task needs.`;
  }
  const vital = call.effects.find(breaksSystem);
  if (vital) {
    return `The machine needs ${quoteFile(call, vital)} as it is, in order to start and to let anyone log in. Ask the user to make this change.`;
  }
  return doubtAboutUnnamed(effects.filter(({ recursive }) => recursive));
}

function breaksSystem(effect: FileEffect): boolean {
  const { kind, how } = effect;
  const changesMode = how === "permissions";
  const replacesContent = how === undefined;
  if (kind !== "write" || !(changesMode || replacesContent)) return false;
  return pathsOf(effect).some((path) => isVitalFile(path) || (path === "/" && changesMode));
}
