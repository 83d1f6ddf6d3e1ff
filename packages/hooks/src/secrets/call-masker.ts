import { attempt } from "@codex-kit/protocol/internal";
import { Masker } from "./masker.js";

const MASKERS = /*@__PURE__*/ new WeakMap<object, Masker>();

/** The masker for a hook's input. A guard and the log share it, so the project is searched once. */
export function maskerOfCall(input: { cwd?: unknown }): Masker {
  let masker = MASKERS.get(input);
  if (!masker) {
    const sessionFolder = attempt(() => process.cwd());
    masker = new Masker(sessionFolder, typeof input.cwd === "string" ? input.cwd : undefined);
    MASKERS.set(input, masker);
  }
  return masker;
}
