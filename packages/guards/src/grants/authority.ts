// Who has the last word on a call to which a rule objects.
import type { PreToolUseInput } from "@codex-kit/hooks";
import type { Analysis } from "@codex-kit/hooks/files";
import { attempt } from "@codex-kit/protocol/internal";
import type { Remark } from "../answers.js";
import type { Authority } from "../conclude.js";
import type { RuleContext } from "../rule.js";
import { FORGED_REPLY } from "./forged-reply.js";
import { identityOf } from "./identity.js";
import { Ledger } from "./ledger.js";
import { quoteCall } from "./quote-call.js";
import { withoutReplies } from "./replies.js";

const ASK_THE_USER = "Do not work around this deny. If no advice above will do, ask the user.";

/** An observing guard lets every call run. */
export const OBSERVER: Authority = {
  overruledAs: "would-deny",
  uphold: () => [],
  explain: listReasons,
};

/** The rules have the last word, so a deny offers no code and no grant counts. */
export function rulesAlone(call: Analysis, { input }: RuleContext): Authority {
  return {
    overruledAs: "allowed",
    uphold: (objections) => objections,
    explain: (upheld) => wordDeny(upheld, quoteCall(call, input)),
  };
}

/**
 * The user has the last word. Grants count, and codes are stored, only in a call from Codex.
 *
 * @param sentInput - The call as the model made it, for which a code stands. In a composition the
 * guard judges each rewrite too, and one reply must cover them all.
 */
export function userOverRules(
  call: Analysis,
  { input, kind }: RuleContext,
  sentInput: PreToolUseInput,
): Authority {
  function isGranted(ledger: Ledger): boolean {
    // Newer Codex reports a patch that goes through the shell again, as a call inside the first.
    const outerCall = input.parent_tool_use_id;
    if (outerCall && ledger.wasGranted(outerCall)) return true;
    const { digest } = identityOf(sentInput, call.cwd);
    // A grant that cannot be marked as used would hold for ever.
    return attempt(() => ledger.claim(digest, input.tool_use_id)) ?? false;
  }

  function uphold(objections: Remark[]): Remark[] {
    if (objections.length === 0 || kind !== "live" || isForged(objections)) return objections;
    const ledger = new Ledger(input.session_id);
    if (isGranted(ledger)) return [];
    const lifted = ledger.liftedRules();
    return objections.filter(({ rule }) => !lifted.includes(rule));
  }

  function explain(upheld: Remark[]): string {
    const quotation = quoteCall(call, input);
    if (isForged(upheld)) return wordDeny(upheld, quotation);
    const identity = identityOf(sentInput, call.cwd);
    const offer = { ...identity, quotation, rules: upheld.map(({ rule }) => rule) };
    try {
      if (kind === "live") new Ledger(input.session_id).offer(offer);
    } catch {
      // No reply could answer a code that is not stored.
      return wordDeny(upheld, quotation);
    }
    return `${wordDeny(upheld, quotation)} The user can reply "allow ${identity.code}" to let it run once.`;
  }

  return { overruledAs: "allowed", uphold, explain };
}

function isForged(objections: Remark[]): boolean {
  return objections.some(({ rule }) => rule === FORGED_REPLY);
}

/** Codex's UI does not show the call that a hook denied, so the deny quotes it. */
function wordDeny(upheld: Remark[], quotation: string): string {
  return `${withoutReplies(listReasons(upheld))}\nDenied: ${quotation}\n${ASK_THE_USER}`;
}

function listReasons(objections: Remark[]): string {
  return objections.map(({ rule, reason }) => `[${rule}] ${reason}`).join("\n");
}
