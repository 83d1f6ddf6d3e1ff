import type { Remark } from "../answers.js";
import type { Authority } from "../conclude.js";

/** An observing guard lets every call run. */
export const OBSERVER: Authority = {
  overruledAs: "would-deny",
  uphold: () => [],
  explain: listReasons,
};

/** The rules have the last word. */
export const RULES_ALONE: Authority = {
  overruledAs: "allowed",
  uphold: (objections) => objections,
  explain: listReasons,
};

function listReasons(objections: Remark[]): string {
  return objections.map(({ rule, reason }) => `[${rule}] ${reason}`).join("\n");
}
