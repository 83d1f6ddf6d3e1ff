/**
 * A flag with one value. If it is given twice, as when a user adds to a script's flags, the last
 * value counts.
 */
export function textFlag(describe: string): {
  type: "string";
  describe: string;
  requiresArg: true;
  coerce(given: string | string[]): string;
} {
  const coerce = (given: string | string[]): string => {
    const value = [given].flat().at(-1);
    if (typeof value !== "string" || value.trim() === "") {
      throw new Error(`This flag needs a value: ${describe}`);
    }
    return value;
  };
  return { type: "string", describe, requiresArg: true, coerce };
}

export function switchFlag(describe: string): { type: "boolean"; describe: string } {
  return { type: "boolean", describe };
}

/** yargs reads `--no-mask` as this flag, set to false. */
export const maskFlag = {
  type: "boolean",
  default: true,
  describe: "Mask secrets; --no-mask prints them",
} as const;
