// Like its shell, a recorded call's time travels on its input.
const TIME = /*@__PURE__*/ Symbol.for("codex-kit.time");

/** A copy of an input that says when its call was made, in milliseconds since 1970. */
export function withTime<Input extends object>(input: Input, time: number): Input {
  return { ...input, [TIME]: time };
}

/** When a recorded call was made. It is undefined for a call that is being made now. */
export function timeOfCall(input: object): number | undefined {
  return (input as { [TIME]?: number })[TIME];
}
