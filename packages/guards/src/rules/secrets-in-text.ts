import type { Analysis } from "@codex-kit/hooks/files";
import { findSecret } from "@codex-kit/hooks/secrets";
import { quote } from "../quote.js";
import type { Rule, RuleResult } from "../rule.js";
import type { RuleManual } from "./support/manual.js";
import { writtenTextsOf } from "./support/written-texts.js";

export const secretsInText = { id: "secrets.in-text", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Writing a private key or a well-known kind of token into a file.",
  denies: [
    "echo sk-q7Zr2LmX9vKd4TbN8wYc1HsP6gJf3RuE > a.txt",
    "git remote add o https://u:sk-q7Zr2LmX9vKd4TbN8wYc1HsP6gJf3RuE@host/r",
  ],
  allows: ["echo sk-YOUR_KEY_HERE > a.txt"],
};

function check(call: Analysis): RuleResult {
  // `tee` may write one long text to many files.
  const searched = new Set<string>();
  for (const { text, path } of writtenTextsOf(call)) {
    if (searched.has(text)) continue;
    searched.add(text);
    const secret = findSecret(text);
    if (!secret) continue;
    const file = path === undefined ? "a file" : quote(path);
    return `This would write ${secret} into ${file}, from where it can be committed or shared. Read it from an environment variable, or write an obvious placeholder.`;
  }
  return undefined;
}
