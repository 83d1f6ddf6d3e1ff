/** A mistake that the user can put right. It is printed without a stack. */
export class UserError extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode = 1) {
    super(message);
    this.exitCode = exitCode;
  }
}

// These codes come from sysexits.h, so that none is mistaken for a command's own verdict.
export const EXIT_USAGE = 64;
export const EXIT_BUG = 70;
export const EXIT_LOST_OUTPUT = 74;

/** Whether the operating system refused something, as with a full disk or a missing file. */
export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}
