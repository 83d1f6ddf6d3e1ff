import type { Analysis, WrittenText } from "@codex-kit/hooks/files";
import { findSecret } from "@codex-kit/hooks/secrets";
import { quote } from "../quote.js";
import type { Rule, RuleResult } from "../rule.js";
import type { RuleManual } from "./support/manual.js";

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
  for (const { text, path } of [...call.texts, ...storedTexts(call)]) {
    const secret = findSecret(text);
    if (!secret) continue;
    const file = path === undefined ? "a file" : quote(path);
    return `This would write ${secret} into ${file}, from where it can be committed or shared. Read it from an environment variable, or write an obvious placeholder.`;
  }
  return undefined;
}

/** What programs put into their settings, or into a file that they write. */
function storedTexts({ actions }: Analysis): WrittenText[] {
  return actions.flatMap((action) => {
    if (action.kind !== "stores" && action.kind !== "inserts") return [];
    const write = action.command.effects.find(({ kind }) => kind === "write");
    if (action.kind === "inserts" && !write) return [];
    const text = typeof action.text === "string" ? action.text : action.text.text;
    return [{ text, path: write?.path }];
  });
}
