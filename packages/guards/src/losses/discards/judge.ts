// How the rules about git turn what would be lost into a reason, and what of it is saved.
import type { Analysis } from "@codex-kit/hooks/files";
import { errorMessage } from "@codex-kit/protocol/internal";
import { quotePath } from "../../quote.js";
import { remembered } from "../../remembered.js";
import type { RuleContext } from "../../rule.js";
import { describeLoss, type Loss } from "../git/loss.js";
import { isObstacle, TooLarge } from "../obstacle.js";
import { type LosingAction, lossesOf } from "./loss-of.js";

const MAX_NAMED_FILES = 3;

/** What a rule says of the work that it guards. */
export interface Wording {
  /** What such an action can destroy, for when git cannot be asked: `"uncommitted changes"`. */
  atStake: string;
  advice: string;
}

/** Git is asked about an action once, for both its rule and the save. */
const answersOf = /*@__PURE__*/ remembered(
  (_context: RuleContext) => new Map<LosingAction, Loss[] | Error>(),
);

/** The losses of an action, or why they cannot be established. */
export function askAbout(
  call: Analysis,
  context: RuleContext,
  action: LosingAction,
): Loss[] | Error {
  const answers = answersOf(context);
  try {
    if (!answers.has(action)) answers.set(action, lossesOf(call, context, action));
  } catch (error) {
    if (!isObstacle(error)) throw error;
    answers.set(action, error);
  }
  return answers.get(action) ?? [];
}

/**
 * Why an action is denied, or undefined if it loses nothing. What cannot be established counts as a
 * loss, and so does everything in a test.
 *
 * @param context It is missing when a user's rule wraps one of ours and passes only the call.
 */
export function reasonAgainst(
  call: Analysis,
  context: RuleContext | undefined,
  action: LosingAction,
  { atStake, advice }: Wording,
): string | undefined {
  if (!context || context.kind === "test") return `This would destroy ${atStake}. ${advice}`;
  const answer = askAbout(call, context, action);
  if (answer instanceof TooLarge) return `This would destroy ${answer.message}. ${advice}`;
  if (answer instanceof Error) {
    return `This may destroy ${atStake}. The guard cannot tell, because ${errorMessage(answer)}. ${advice}`;
  }
  const loss = answer.find((one) => describeLoss(one) !== undefined);
  return loss && `This would destroy ${describeLoss(loss)}${examplesOf(call, loss)}. ${advice}`;
}

function examplesOf(call: Analysis, { files = [] }: Loss): string {
  if (files.length === 0) return "";
  const names = files.slice(0, MAX_NAMED_FILES).map(({ path }) => quotePath(call, path));
  return ` (${names.join(", ")}${files.length > MAX_NAMED_FILES ? ", …" : ""})`;
}
