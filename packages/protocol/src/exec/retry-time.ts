const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const DATE = `(?<month>${MONTHS.join("|")}) (?<day>\\d\\d?)(?:st|nd|rd|th), (?<year>\\d{4})`;
const CLOCK = "(?<hour>\\d\\d?):(?<minute>\\d\\d) (?<half>AM|PM)";
const RETRY_TIME = new RegExp(`try again at (?:${DATE} )?${CLOCK}`, "i");

const UNIT = "ms|milliseconds?|s|sec(?:ond)?s?|m|min(?:ute)?s?|h|hours?|d|days?";
const AMOUNT = `(\\d{1,9}(?:\\.\\d{1,9})?) ?(${UNIT})(?![a-z])`;
const RETRY_DELAY = new RegExp(`(?:try again in|retry after) (?:${AMOUNT} ?){1,4}`, "i");
const EACH_AMOUNT = new RegExp(AMOUNT, "gi");

/** Reads "try again at Jul 23rd, 2026 4:15 AM" as local time. With no date, the day is today. */
export function retryTimeIn(message: string): Date | undefined {
  const parts = RETRY_TIME.exec(message)?.groups;
  if (!parts) return undefined;

  const time = new Date();
  if (parts.month) {
    const month = MONTHS.indexOf(parts.month.toLowerCase());
    time.setFullYear(Number(parts.year), month, Number(parts.day));
  }
  let hour = Number(parts.hour) % 12;
  if (parts.half?.toUpperCase() === "PM") hour += 12;
  time.setHours(hour, Number(parts.minute), 0, 0);
  return time;
}

/** Reads a wait such as "try again in 1.5s", "in 6m20s" or "in 2 days 3 hours", in milliseconds. */
export function retryDelayIn(message: string): number | undefined {
  const phrase = RETRY_DELAY.exec(message)?.[0];
  if (!phrase) return undefined;

  let delay = 0;
  for (const [, amount, unit = ""] of phrase.matchAll(EACH_AMOUNT)) {
    delay += Number(amount) * millisecondsIn(unit.toLowerCase());
  }
  return Math.round(delay);
}

function millisecondsIn(unit: string): number {
  if (unit === "ms" || unit.startsWith("milli")) return 1;
  if (unit.startsWith("s")) return 1000;
  if (unit.startsWith("m")) return 60 * 1000;
  if (unit.startsWith("h")) return 60 * 60 * 1000;
  return 24 * 60 * 60 * 1000;
}
