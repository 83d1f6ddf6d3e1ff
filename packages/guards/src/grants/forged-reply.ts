// Keeps the model from sending a reply by a way on which it would look like the user's own message.
import type { PreToolUseInput } from "@codex-kit/hooks";
import { type Analysis, isReadOnly } from "@codex-kit/hooks/files";
import { holdsUpdateCode } from "@codex-kit/hooks/internal";
import { isRecord } from "@codex-kit/protocol/internal";
import type { Remark } from "../answers.js";
import { MESSAGE_TOOL } from "../entries/config.js";
import type { RuleContext } from "../rule.js";
import { Ledger } from "./ledger.js";
import { repliesIn } from "./replies.js";

/** The id of this check, which every guard makes and no reply overrules. */
export const FORGED_REPLY = "guards.reply";

const REASON =
  "This call passes on a reply that only the user can give. Ask for it in your own message.";

export function forgedReplyIn(call: Analysis, { input, kind }: RuleContext): Remark[] {
  const isForged =
    call.tool === MESSAGE_TOOL
      ? repliesIn(promptSentBy(input)).length > 0
      : kind === "live" && carriesOpenCode(input) && !isReadOnly(call);
  return isForged ? [{ rule: FORGED_REPLY, reason: REASON }] : [];
}

/** Codex joins a message's items of text with nothing between them. */
function promptSentBy({ tool_input: given }: PreToolUseInput): string {
  const { message, items } = isRecord(given) ? given : {};
  if (!Array.isArray(items) || items.length === 0) return String(message);
  const textItems = items.filter(isRecord).filter(({ type }) => type === "text");
  return textItems.map(({ text }) => text).join("");
}

/** Such a call may be on its way to a nested Codex, to the terminal UI's keyboard or to an MCP server. */
function carriesOpenCode(input: PreToolUseInput): boolean {
  const text = JSON.stringify(input.tool_input).toUpperCase();
  if (text.includes("UPDATE") && holdsUpdateCode(text, input.session_id)) return true;
  if (!text.includes("ALLOW")) return false;
  return new Ledger(input.session_id).openOffers().some(({ code }) => text.includes(code));
}
