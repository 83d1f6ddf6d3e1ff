/** A mistake that the user can put right, or a cancelled prompt. Nothing was written. */
export class ScaffoldError extends Error {
  override readonly name = "ScaffoldError";
}
