// What a dotted name or an index of a script refers to.
import type { ScriptFunction } from "./functions.js";
import { functionNamed, type Language } from "./languages.js";
import type { Script } from "./script.js";
import { knownText, originOf, textValue, UNKNOWN, type Value } from "./values.js";

const ENVIRONMENT = /(^|\.)(environ|env|\$?ENV|\$_ENV|\$_SERVER)$/;

export function propertyOf(owner: Value, name: string, script: Script): Value {
  if (isEnvironment(owner) && /^[A-Z]/.test(name)) {
    return textValue(script.environmentVariable(name));
  }
  if (owner.kind === "table") return owner.entries.get(name) ?? UNKNOWN;
  const origin = originOf(owner);
  if (origin) return { kind: "unknown", origin };
  if (owner.kind === "text" || owner.kind === "list") return UNKNOWN;
  // The table of functions never asks for more than the last two names.
  const ownerName = owner.kind === "reference" ? lastNameOf(owner.name) : "";
  return { kind: "reference", name: `${ownerName}.${name}` };
}

export function elementOf(owner: Value, key: Value | undefined, script: Script): Value {
  if (owner.kind === "list" && key?.kind === "reference") {
    return owner.items[Number(key.name)] ?? UNKNOWN;
  }
  // Perl writes the key of `$ENV{HOME}` without quotes.
  const isBare = key?.kind === "reference" && owner.kind === "reference" && owner.name === "$ENV";
  const name = isBare ? key.name : knownText(key);
  return name === undefined ? UNKNOWN : propertyOf(owner, name, script);
}

/** The function in the language's table that a value names, if there is one. */
export function functionOf(callee: Value, language: Language): ScriptFunction | undefined {
  if (callee.kind !== "reference") return undefined;
  const lastTwo = callee.name.split(".").slice(-2).join(".");
  const exact = lastTwo.startsWith(".") ? undefined : functionNamed(language, lastTwo);
  return exact ?? functionNamed(language, lastNameOf(callee.name));
}

export function lastNameOf(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

export function isEnvironment(value: Value): boolean {
  return value.kind === "reference" && ENVIRONMENT.test(value.name);
}
