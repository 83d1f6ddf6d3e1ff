import { DECISION_OUTCOMES, type DecisionOutcome } from "@codex-kit/hooks/decisions";
import { closestMatch } from "leven";
import { usageError } from "./command.js";

/** Reads a flag's outcomes, given as `a,b` or by repeating the flag, in any letter case. */
export function parseOutcomes(flag: string, given: string | string[]): DecisionOutcome[] {
  const names = [given].flat().flatMap((list) => list.split(/[\s,]+/).filter(Boolean));
  const choices = `The outcomes are ${DECISION_OUTCOMES.join(", ")}.`;
  if (names.length === 0) throw usageError(`${flag} names no outcome. ${choices}`);

  return names.map((name) => {
    const outcome = DECISION_OUTCOMES.find((known) => known === name.toLowerCase());
    if (outcome) return outcome;
    const nearest = closestMatch(name.toLowerCase(), DECISION_OUTCOMES);
    throw usageError(`${flag}: "${name}" is not an outcome. Did you mean ${nearest}? ${choices}`);
  });
}
