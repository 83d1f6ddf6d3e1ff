// Shows ISO dates in the user's time zone. A date that is missing or invalid is shown as "unknown".

/** Such as `2026-03-01 14:05:09`. */
export function localSecond(date: string | undefined): string {
  const time = new Date(date ?? "");
  if (Number.isNaN(time.getTime())) return "unknown";
  // Sweden writes dates in the ISO order.
  return time.toLocaleString("sv-SE");
}

/** Such as `2026-03-01 14:05`. */
export function localMinute(date: string | undefined): string {
  return localSecond(date).slice(0, 16);
}

/** Such as `2026-03-01`. */
export function localDay(date: string | undefined): string {
  return localSecond(date).slice(0, 10);
}
