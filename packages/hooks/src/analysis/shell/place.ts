import type { ShellWord } from "./types.js";

/** The folder in which something runs, as the steps that lead there. Only /files works it out. */
export type Place =
  | "start"
  | "unknown"
  /** After a `cd`, or after its failure, which leaves the folder as it was. */
  | { from: Place; to: ShellWord; failed: boolean }
  | { either: Place[] };

/** Where the shell is after something has succeeded, and after it has failed. */
export interface Outcome {
  ok: Place;
  failed: Place;
}

export const NOWHERE: Place = { either: [] };

export const at = (place: Place): Outcome => ({ ok: place, failed: place });

export function either(...places: Place[]): Place {
  const distinct = [...new Set(places)].filter((place) => place !== NOWHERE);
  return distinct.length > 1 ? { either: distinct } : (distinct[0] ?? NOWHERE);
}

export const after = ({ ok, failed }: Outcome): Place => either(ok, failed);
