import type { Value } from "./values.js";

/** A variable's name without its scope, in lower case. An environment variable keeps its `env:`. */
export function variableKey(name: string): string {
  return name.toLowerCase().replace(/^(global|script|local|private|using|variable):/, "");
}

/** The variables that a line has set. One that is set to a value that we lost is `"unknown"`. */
export class Variables {
  readonly #values = new Map<string, Value | "unknown">();
  /** The key of every assignment so far, in order. A branch forgets those after its start. */
  readonly #assigned: string[] = [];
  /** The keys of the variables that a condition has looked at. */
  readonly #tested = new Set<string>();
  #hasForgottenAll = false;
  /** After `Set-StrictMode`, it is an error to use a variable that is not set. */
  isStrict = false;

  /** `"outside"` means that nothing in the line has set it. */
  get(name: string): Value | "unknown" | "outside" {
    return this.#values.get(variableKey(name)) ?? "outside";
  }

  /** Whether a variable that the line does not set may be empty without anyone noticing. */
  mayBeUnset(name: string): boolean {
    const key = variableKey(name);
    if (this.#hasForgottenAll || this.#tested.has(key)) return false;
    return !this.isStrict || key.startsWith("env:");
  }

  noteTest(name: string): void {
    this.#tested.add(variableKey(name));
  }

  set(name: string, value: Value | "unknown"): void {
    const key = variableKey(name);
    // $HOME is a constant. After `$home = 'out'` fails, the line goes on with the real home.
    if (key === "home") return;
    this.#values.set(key, value);
    this.#assigned.push(key);
  }

  /** Replaces what we know of a variable that the line itself has not changed. */
  update(name: string, value: Value | "unknown" | "outside"): void {
    if (value === "outside") this.#values.delete(variableKey(name));
    else this.#values.set(variableKey(name), value);
  }

  forgetAll(): void {
    this.#values.clear();
    this.#hasForgottenAll = true;
  }

  /** Reads code that may be skipped. What it sets is known inside it, and unknown after it. */
  inBranch<Result>(read: () => Result): Result {
    const start = this.#assigned.length;
    const result = read();
    for (const key of this.#assigned.slice(start)) this.#values.set(key, "unknown");
    return result;
  }
}
