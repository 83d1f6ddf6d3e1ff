import type { Limits } from "../losses/limits.js";
import { saveCall } from "../losses/save-call.js";
import type { Rule } from "../rule.js";
import type { RuleManual } from "./support/manual.js";

/** It has no objection of its own, since files are saved only once no other rule denies the call. */
export const filesUnsaved = { id: "files.unsaved", check: () => undefined } as const satisfies Rule;

export const manual: RuleManual = {
  stops:
    "Destroying files that git has no copy of, if they cannot be [saved](#saving-and-undoing).",
  denies: [],
  allows: ["rm notes.txt"],
};

export function savingWithin(limits: Limits): Rule {
  return { ...filesUnsaved, prepare: (call, context) => saveCall(call, context, limits) };
}
