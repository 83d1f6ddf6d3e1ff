// A guard is often built with no type check, and a misspelt option would silently weaken it.

/** For each option, the values that it may have, or `"any"`. */
type AllowedOptions = Record<string, readonly unknown[] | "any">;

export function checkOptions(owner: string, options: object, allowed: AllowedOptions): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(`${owner} takes its options as an object, but got ${show(options)}.`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(allowed, name)) {
      const names = Object.keys(allowed).join(", ");
      throw new TypeError(`${owner} has no option "${name}". Its options are: ${names}.`);
    }
    const values = allowed[name];
    if (value !== undefined && Array.isArray(values) && !values.includes(value)) {
      const choices = values.map(show).join(" or ");
      throw new TypeError(`The "${name}" of ${owner} must be ${choices}, but got ${show(value)}.`);
    }
  }
}

export function show(value: unknown): string {
  return JSON.stringify(value) ?? typeof value;
}

/** One glob or several, as a list. It throws unless they can match something. */
export function checkedGlobs(owner: string, globs: unknown): string[] {
  const list = [globs].flat();
  const areGlobs = list.every(
    (glob): glob is string => typeof glob === "string" && glob.trim() !== "",
  );
  const isIncluded = (glob: string): boolean => !glob.startsWith("!") && !list.includes(`!${glob}`);
  if (areGlobs && list.some(isIncluded)) return list;
  throw new TypeError(
    `${owner} takes a glob or a list of globs that can match a path, but got ${show(globs)}.`,
  );
}
