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
