import { errorCode } from "@codex-kit/protocol/internal";

/** Why we cannot find out what a call would lose, or cannot save it. The message is a clause. */
export class Obstacle extends Error {}

/** The call would lose more than may be saved. The message says how much: "more than 5 files". */
export class TooLarge extends Obstacle {}

/** The deadline is near. */
export class OutOfTime extends Obstacle {
  constructor() {
    super("the guard ran out of time");
  }
}

/** Whether an error is an obstacle or a refusal by the file system, and so is no bug of ours. */
export function isObstacle(error: unknown): error is Error {
  return error instanceof Obstacle || (error instanceof Error && errorCode(error) !== undefined);
}

/** The time that is left for a call, in milliseconds. */
export interface Clock {
  timeLeft(): number;
}

/** Work stops this many milliseconds early, so that the guard can still say why. */
const MARGIN = 500;

/** The milliseconds that work may still take. It throws if there are none. */
export function checkTime(clock: Clock): number {
  const left = clock.timeLeft() - MARGIN;
  if (left < 1) throw new OutOfTime();
  return left;
}
