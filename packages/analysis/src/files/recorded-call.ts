import { attempt, fs } from "@codex-kit/protocol/internal";
import type { Analysis } from "../model/types.js";

/** A file's times come from a coarser clock than a session's, which can lag by this much. */
const CLOCK_LAG_MS = 10;

/** For a call of the past: a file that is younger than the call did not exist when it was written. */
export function forgetYoungerFiles({ effects }: Analysis, callTime: number): void {
  for (const effect of effects) {
    const { path } = effect;
    if (!effect.exists || effect.kind !== "write" || path === undefined) continue;
    const birthTime = attempt(() => fs.lstatSync(path).birthtimeMs) ?? 0;
    if (birthTime >= callTime - CLOCK_LAG_MS) effect.exists = false;
  }
}
