/**
 * A mistake that the user can put right, a cancelled prompt, or a step of `install` that failed.
 * Only a failed step leaves files behind, and the same call then goes on from that step.
 */
export class ScaffoldError extends Error {
  override readonly name = "ScaffoldError";
}

/** A step of `--install` failed. The flags were right, so the help page is of no use. */
export class StepError extends ScaffoldError {}
