// Does what the user's reply asks for, and words the result.
import { applyUpdate } from "@codex-kit/hooks/internal";
import { errorMessage } from "@codex-kit/protocol/internal";
import { Ledger, VALID_MINUTES } from "./ledger.js";
import type { Reply } from "./replies.js";

/** The rules that keep the guard switched on. No reply lifts them for more than one call. */
const ONCE_ONLY_PREFIX = "guards.";

export interface Response {
  forUser: string;
  forModel: string;
}

/** The model is told as well, since `codex exec` shows the user no message from a hook. */
export function toBoth(text: string): Response {
  return { forUser: text, forModel: text };
}

export function answerReply(reply: Reply, sessionId: string): Response {
  try {
    return reply.verb === "allow" ? allow(reply, sessionId) : update(reply, sessionId);
  } catch (error) {
    return toBoth(`The guard could not act on the code ${reply.code}: ${errorMessage(error)}`);
  }
}

/** A code inside a sentence grants nothing, but its writer may have meant it to, and must learn why. */
export function answerMentions(codes: string[], sessionId: string): Response[] {
  if (codes.length === 0) return [];
  const openCodes = new Ledger(sessionId).openOffers().map(({ code }) => code);
  return codes
    .filter((code) => openCodes.includes(code))
    .map((code) =>
      toBoth(
        `The guard allowed nothing. It takes "allow ${code}" only as a line of the user's message, with no other words or quotation marks.`,
      ),
    );
}

function update({ code }: Reply, sessionId: string): Response {
  const result = applyUpdate(code, sessionId);
  return toBoth(result ?? `The code ${code} is unknown or has expired, so no hook was updated.`);
}

function allow({ code, isForSession }: Reply, sessionId: string): Response {
  const ledger = new Ledger(sessionId);
  const offers = ledger.openOffers().filter((offer) => offer.code === code);
  const [first] = offers;
  if (!first) {
    return toBoth(
      `The code ${code} is unknown or has expired, so the guard allowed nothing. A code lasts ${VALID_MINUTES} minutes, and a call that is denied again gets a valid one.`,
    );
  }
  if (offers.some(({ digest }) => digest !== first.digest)) {
    return toBoth(`The code ${code} stands for two different calls, so the guard allowed neither.`);
  }

  const rules = [...new Set(offers.flatMap((offer) => offer.rules))];
  const lifted = isForSession ? rules.filter((id) => !id.startsWith(ONCE_ONLY_PREFIX)) : [];
  ledger.grant(first.digest, lifted);

  const sentences = [`Allowed once, within ${VALID_MINUTES} minutes: ${first.quotation}.`];
  if (lifted.length > 0) sentences.push(`Lifted for this session: ${lifted.join(", ")}.`);
  if (isForSession && lifted.length < rules.length) {
    sentences.push(`The ${ONCE_ONLY_PREFIX}* rules can only be allowed once.`);
  }
  return {
    forUser: sentences.join(" "),
    forModel: `The user has allowed the call that the guard denied: ${first.quotation}. Try it again, exactly as before and in the same folder. It passes only once, so if it needs to leave the sandbox, ask for that in the same call.`,
  };
}
