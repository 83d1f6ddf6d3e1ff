// How a rule finds the actions that it is about, and turns them into its answer.
import type { Action, Analysis } from "@codex-kit/hooks/files";
import { quote } from "../../quote.js";
import type { RuleResult } from "../../rule.js";
import { suspectWordIn } from "./suspicion.js";

export type ActionOf<Kind extends Action["kind"]> = Extract<Action, { kind: Kind }>;

const POSSIBILITIES = {
  option: "an option",
  subcommand: "a subcommand",
  device: "a device",
  statement: "a statement",
};

export function actionsOf<Kind extends Action["kind"]>(
  { actions }: Pick<Analysis, "actions">,
  kind: Kind,
): ActionOf<Kind>[] {
  return actions.filter((action): action is ActionOf<Kind> => action.kind === kind);
}

/**
 * Denies the first action for which `reasonFor` gives a reason. An action that depends on a run-time
 * word is only asked about if that word is suspect, and is otherwise reported as unchecked.
 */
export function judge<Judged extends Action>(
  actions: readonly Judged[],
  reasonFor: (action: Judged) => RuleResult,
): RuleResult {
  let unchecked: RuleResult;
  for (const action of actions) {
    const result = resultFor(action, reasonFor);
    if (typeof result === "string") return result;
    unchecked ??= result;
  }
  return unchecked;
}

function resultFor<Judged extends Action>(
  action: Judged,
  reasonFor: (action: Judged) => RuleResult,
): RuleResult {
  const { doubt } = action;
  if (!doubt) return reasonFor(action);
  const suspect = suspectWordIn(doubt);
  const word = quote((suspect ?? doubt.words[0])?.text ?? "");
  const doubtText = `${word} is only known at run time, and may be ${POSSIBILITIES[doubt.mayBe]} that does harm.`;
  const reason = suspect && reasonFor(action);
  if (typeof reason !== "string") return { unchecked: doubtText };
  return `${doubtText} Write it out. ${reason}`;
}
