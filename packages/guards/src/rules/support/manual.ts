/**
 * What the manual says of a rule, with the examples that the tests try in many spellings. Only the
 * tests and the manual's generator import it, so no bundle holds it.
 */
export interface RuleManual {
  /** What the rule stops, in one short sentence. */
  stops: string;
  /** Lines that it denies, and no other rule does. The manual shows the first. */
  denies: string[];
  /** Lines that look alike, and that no rule denies. The manual shows the first. */
  allows: string[];
}
