const UNIT_MS: Record<string, number> = {
  s: 1000,
  m: 60_000,
  h: 60 * 60_000,
  d: 24 * 60 * 60_000,
  w: 7 * 24 * 60 * 60_000,
};

const AGE = /^(\d+) ?([smhdw])$/i;
const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/i;

/** `--since`, which gives a Date. If the flag is repeated, the last one counts. */
export const sinceFlag = {
  type: "string",
  requiresArg: true,
  describe: "Leave out what is older: 30m, 12h, 7d, 2026-03-01 or 2026-03-01T14:00:00Z",
  coerce: (given: string | string[]): Date => parseSince([given].flat().at(-1) ?? ""),
} as const;

/** Reads an age or an ISO 8601 time. Forms such as 01/02/2026 are refused, as they are ambiguous. */
export function parseSince(text: string): Date {
  const time = readAge(text.trim()) ?? readTime(text.trim());
  if (time && !Number.isNaN(time.getTime())) return time;
  throw new Error(
    `--since takes an age such as 12h or 7d, or a time such as 2026-03-01 or 2026-03-01T14:00:00Z; got "${text}".`,
  );
}

function readAge(text: string): Date | undefined {
  const [, amount, unit = ""] = AGE.exec(text) ?? [];
  const unitMs = UNIT_MS[unit.toLowerCase()];
  return unitMs ? new Date(Date.now() - Number(amount) * unitMs) : undefined;
}

/** A time with no zone is local, and so is a date alone, which JavaScript would take as UTC. */
function readTime(text: string): Date | undefined {
  const [, date, time = "00:00"] = DATE_AND_TIME.exec(text) ?? [];
  if (!date) return undefined;
  // JavaScript moves a day that does not exist, such as 30 February, into the next month.
  const dayExists = new Date(date).toJSON()?.startsWith(date);
  return dayExists ? new Date(`${date}T${time.toUpperCase()}`) : undefined;
}
