import { attempt } from "../support/errors.js";
import { HOOK_EVENTS, type HookEventName } from "./events.js";

/** The other names by which a matcher can select a tool. */
const TOOL_ALIASES: Record<string, readonly string[]> = {
  apply_patch: ["Edit", "Write"],
  spawn_agent: ["Agent"],
};

/** How Codex reads a matcher: as matching all, as a list of exact names, or as a Rust regex. */
export function matcherNames(matcher: string | null | undefined): string[] | "all" | "regex" {
  if (!matcher || matcher === "*") return "all";
  return /^[\w|]+$/.test(matcher) ? matcher.split("|") : "regex";
}

/**
 * The names that Codex also tests a matcher against when this tool is called.
 * @internal
 */
export function aliasesOf(toolName: string): readonly string[] {
  if (!Object.hasOwn(TOOL_ALIASES, toolName)) return [];
  return TOOL_ALIASES[toolName] ?? [];
}

/** Whether a matcher's names select this value, by its own name or by a tool's alias. */
export function namesMatch(names: readonly string[], value: string): boolean {
  if (names.includes(value)) return true;
  return aliasesOf(value).some((alias) => names.includes(alias));
}

/** A part of a regex that JavaScript and Rust read alike, when the text is a tool's name. */
const PORTABLE_PART = /\(\?:|\((?!\?)|\\[wd.]|\[\^?[\w-]+\]|[\w|.*+?^$)-]/g;

/** A matcher as a JavaScript regex, unless it has syntax that Codex's engine may read differently. */
export function portableRegex(matcher: string): RegExp | undefined {
  if (matcher.replace(PORTABLE_PART, "") !== "") return undefined;
  return attempt(() => new RegExp(matcher));
}

/** Whether a regex selects this value, by its own name or by a tool's alias. */
export function regexMatches(regex: RegExp, value: string): boolean {
  return [value, ...aliasesOf(value)].some((name) => regex.test(name));
}

/**
 * Whether Codex would call a hook with this matcher on this input.
 *
 * @param testRegex - Tests a matcher that is a Rust regex. Without it, a regex that is not
 * portable applies to every input, since a wrong guess would switch a guard off.
 * @internal
 */
export function matcherApplies(
  event: HookEventName,
  matcher: string | null | undefined,
  input: object,
  testRegex?: (value: string) => boolean,
): boolean {
  const { matcherField } = HOOK_EVENTS[event];
  if (!matcherField) return true;

  // An input that lacks the field is malformed, and it is for the hook to say so.
  const value: unknown = Reflect.get(input, matcherField);
  if (typeof value !== "string") return true;

  const names = matcherNames(matcher);
  if (names === "all") return true;
  if (names !== "regex") return namesMatch(names, value);
  if (testRegex) return [value, ...aliasesOf(value)].some(testRegex);
  const regex = portableRegex(matcher as string);
  return regex ? regexMatches(regex, value) : true;
}
