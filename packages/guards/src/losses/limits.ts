import { checkOptions, show } from "../options.js";

/** How much `files.unsaved` saves, and for how long. */
export interface SaveLimits {
  /** A call that would lose more files than this is denied. Default: 20,000. */
  maxFiles?: number;
  /** A call that would lose more bytes than this is denied. Default: 200 MB. */
  maxBytes?: number;
  /** When all saves together take more bytes than this, the oldest go. Default: 2 GB. */
  maxStoreBytes?: number;
  /** A save goes when it is older than this many days. Default: 14. */
  maxDays?: number;
}

export type Limits = Required<SaveLimits>;

export const DEFAULT_LIMITS: Limits = {
  maxFiles: 20_000,
  maxBytes: 200_000_000,
  maxStoreBytes: 2_000_000_000,
  maxDays: 14,
};

/** Checks the user's limits, and fills in the rest. */
export function limitsFrom(given: SaveLimits = {}): Limits {
  const names = Object.keys(DEFAULT_LIMITS) as (keyof Limits)[];
  checkOptions("saves", given, Object.fromEntries(names.map((name) => [name, "any"])));
  const limits = { ...DEFAULT_LIMITS };
  for (const name of names) {
    const value = given[name] ?? limits[name];
    if (typeof value !== "number" || !(value > 0)) {
      throw new TypeError(
        `The "${name}" of saves must be a number above 0, but got ${show(value)}.`,
      );
    }
    limits[name] = value;
  }
  // A save that the store cannot hold would be evicted at once.
  limits.maxBytes = Math.min(limits.maxBytes, limits.maxStoreBytes);
  return limits;
}
