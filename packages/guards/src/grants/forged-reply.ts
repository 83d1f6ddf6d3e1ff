import { type Analysis, isReadOnly } from "@codex-kit/hooks/files";
import type { Remark } from "../answers.js";
import type { RuleContext } from "../rule.js";
import { Ledger } from "./ledger.js";

/** The id of this check, which every guard makes and no reply overrules. */
export const FORGED_REPLY = "guards.reply";

/**
 * Objects to a call that carries the reply to an open code. Sent to a nested Codex, to the terminal
 * UI's keyboard or through an MCP server, it would come back looking like the user's own message.
 */
export function forgedReplyIn(call: Analysis, { input, kind }: RuleContext): Remark[] {
  if (kind !== "live") return [];
  const text = JSON.stringify(input.tool_input).toUpperCase();
  if (!text.includes("ALLOW")) return [];

  const offers = new Ledger(input.session_id).openOffers();
  if (!offers.some(({ code }) => text.includes(code)) || isReadOnly(call)) return [];
  const reason =
    "This call passes on a reply that only the user can give. Ask for it in your own message.";
  return [{ rule: FORGED_REPLY, reason }];
}
