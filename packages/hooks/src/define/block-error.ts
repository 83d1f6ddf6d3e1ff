// A project can hold two copies of this package, so `instanceof` would miss some errors.
const BLOCK_ERROR = /*@__PURE__*/ Symbol.for("codex-kit.BlockError");

/** The exit codes of a hook's process. */
export const EXIT_CODES = { SUCCESS: 0, ERROR: 1, BLOCK: 2 } as const;

/**
 * Throw it from anywhere in a handler to block, under every policy.
 *
 * @example
 * throw new BlockError("Run the tests first.");
 */
export class BlockError extends Error {
  override readonly name: string = "BlockError";
  /** What Codex tells the model. */
  readonly reason: string;

  constructor(reason: string) {
    super(reason);
    this.reason = reason;
    Object.defineProperty(this, BLOCK_ERROR, { value: true });
  }
}

export function isBlockError(error: unknown): error is BlockError {
  return typeof error === "object" && error !== null && BLOCK_ERROR in error;
}
