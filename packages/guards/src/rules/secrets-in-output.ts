// The masking itself is done in the guard's PostToolUse entry. Here, the rule keeps the model from
// writing back what it was shown.
import type { Analysis } from "@codex-kit/hooks/files";
import { MASK, Masker, readSmallFile } from "@codex-kit/hooks/internal";
import { MASKING_RULE } from "../entries/masking.js";
import { quoteFile } from "../quote.js";
import type { Rule, RuleResult } from "../rule.js";
import type { RuleManual } from "./support/manual.js";
import { writtenTextsOf } from "./support/written-texts.js";

export const secretsInOutput = { id: MASKING_RULE, check } as const satisfies Rule;

export const manual: RuleManual = {
  stops:
    "Secrets in a tool's output, which it [masks](security.md#secrets), and writing `[masked]` over one.",
  denies: [],
  allows: ["grep -rn KEY ."],
};

function check(call: Analysis): RuleResult {
  // In a substitution of sed, the brackets may be escaped.
  const texts = writtenTextsOf(call).map((one) => ({
    ...one,
    text: one.text.replaceAll("\\", ""),
  }));
  const withMask = texts.filter(({ text }) => text.includes(MASK));
  if (withMask.length === 0) return undefined;

  const masker = new Masker(call.root, call.cwd);
  for (const write of call.effects) {
    if (write.kind !== "write" || write.path === undefined) continue;
    // A text may get there by way of a temporary file.
    const arriving = withMask.filter(
      ({ path }) => path && [write.path, write.source].includes(path),
    );
    const content = arriving.length > 0 ? readSmallFile(write.path) : undefined;
    if (content === undefined) continue;

    const text = arriving.map((one) => one.text).join("\n");
    const keepsTheRest = write.how === "append" || write.how === "edit";
    if (!hidesSecret(masker, content, text, keepsTheRest)) continue;
    return `This would write ${MASK} over a real secret in ${quoteFile(call, write)}. The file holds the real value, which was only hidden from you. Change just the lines that you mean to, and leave that one out of the edit.`;
  }
  return undefined;
}

/** If the rest of the file stays, a mask does harm only under the label of one of its secrets. */
function hidesSecret(
  masker: Masker,
  content: string,
  text: string,
  keepsTheRest: boolean,
): boolean {
  const secrets = masker.find(content).filter(({ isSure }) => isSure);
  const missing = secrets.filter(({ start, end }) => !text.includes(content.slice(start, end)));
  if (!keepsTheRest) return missing.length > 0;

  const maskedLabels = new Set(text.split(MASK).slice(0, -1).map(labelAtEndOf));
  return missing.some(({ start }) => maskedLabels.has(labelAtEndOf(content.slice(0, start))));
}

function labelAtEndOf(text: string): string | undefined {
  return text.slice(-100).match(/\w+/g)?.at(-1);
}
