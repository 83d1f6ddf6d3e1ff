import { closestMatch } from "leven";
import { usageError } from "./command.js";

/** Reads a flag's outcomes, given as `a,b` or by repeating the flag, in any letter case. */
export function parseOutcomes<Outcome extends string>(
  flag: string,
  given: string | string[],
  outcomes: readonly Outcome[],
): Outcome[] {
  const names = [given].flat().flatMap((list) => list.split(/[\s,]+/).filter(Boolean));
  const choices = `The outcomes are ${outcomes.join(", ")}.`;
  if (names.length === 0) throw usageError(`${flag} names no outcome. ${choices}`);

  return names.map((name) => {
    const outcome = outcomes.find((known) => known === name.toLowerCase());
    if (outcome) return outcome;
    const nearest = closestMatch(name.toLowerCase(), outcomes);
    throw usageError(`${flag}: "${name}" is not an outcome. Did you mean ${nearest}? ${choices}`);
  });
}
