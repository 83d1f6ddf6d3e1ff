import {
  HOOK_EVENT_NAMES,
  HOOK_EVENTS,
  type HookEventName,
  meetsMinimumVersion,
  TESTED_CLI_VERSIONS,
} from "@codex-kit/protocol";
import { isRecord } from "@codex-kit/protocol/internal";
import { checkMatcher } from "./check-matcher.js";
import { asError, asWarning, type Diagnostic, diagnostic } from "./diagnostic.js";

/** The oldest Codex on which async hooks were seen to run. */
const ASYNC_HOOKS_SINCE = "0.177.3";

/** Node's timers overflow past this many milliseconds. */
const MAX_TIMEOUT = 2_147_483_000;
/** A timeout up to Codex's default of 600 was probably meant as seconds. */
const LIKELY_SECONDS = 600;

type Config = Record<string, unknown>;

/** The values that an option takes. */
interface OptionType {
  expected: string;
  accepts(value: unknown): boolean;
}

const TEXT: OptionType = {
  expected: "a string",
  accepts: (value) => typeof value === "string" && value.isWellFormed(),
};

const WHOLE_NUMBER: OptionType = {
  expected: "a whole number",
  accepts: (value) => typeof value === "number" && Number.isSafeInteger(value) && value >= 0,
};

const COMMON_OPTIONS: Record<string, OptionType> = {
  matcher: { expected: TEXT.expected, accepts: (value) => value === null || TEXT.accepts(value) },
  // A wrong timeout has diagnostics of its own, in checkTimeout.
  timeout: { expected: "a number", accepts: () => true },
  statusMessage: TEXT,
  unexpectedError: {
    expected: '"error", "continue" or "block"',
    accepts: (value) => value === "error" || value === "continue" || value === "block",
  },
  onUnexpectedError: {
    expected: "a function",
    accepts: (value) => describeValue(value) === "a function",
  },
  async: { expected: "true or false", accepts: (value) => typeof value === "boolean" },
};

function optionsOf(event: HookEventName): Map<string, OptionType> {
  const { takesContext, blockOutcome } = HOOK_EVENTS[event];
  const options = new Map(Object.entries(COMMON_OPTIONS));
  if (takesContext) options.set("additionalContextLimit", WHOLE_NUMBER);
  if (blockOutcome === "continued") options.set("maxContinuations", WHOLE_NUMBER);
  return options;
}

/** The evaluator sends a value that JSON cannot carry as `{ unusable: "its description" }`. */
function describeValue(value: unknown): string {
  if (isRecord(value) && typeof value.unusable === "string") return value.unusable;
  return JSON.stringify(value);
}

/**
 * Checks a config as the evaluator reported it. Types catch most of these faults, but nothing makes
 * an author check the types.
 */
export async function checkConfig(hook: Config, place: string): Promise<Diagnostic[]> {
  const { hookEventName, ...config } = hook;
  const event = hookEventName as HookEventName;
  return [
    ...checkOptions(event, config, place),
    ...checkPolicy(event, config, place),
    ...checkCodexVersion(event, config, place),
    ...checkTimeout(event, config, place),
    ...(await checkConfigMatcher(event, config.matcher, place)),
  ];
}

function checkOptions(event: HookEventName, config: Config, place: string): Diagnostic[] {
  const options = optionsOf(event);
  const found: Diagnostic[] = [];
  for (const [key, value] of Object.entries(config)) {
    const type = options.get(key);
    if (!type) {
      const known = [...options.keys()].join(", ");
      const unknown = diagnostic("unknown-option", place, { key, known });
      // Another event's option is no misspelling. It may come from a config that hooks share.
      const isOfOtherEvent = HOOK_EVENT_NAMES.some((other) => optionsOf(other).has(key));
      found.push(isOfOtherEvent ? asWarning(unknown) : unknown);
    } else if (!type.accepts(value)) {
      const facts = { key, expected: type.expected, got: describeValue(value) };
      found.push(diagnostic("invalid-config", place, facts));
    }
  }
  return found;
}

function checkPolicy(event: HookEventName, config: Config, place: string): Diagnostic[] {
  const { isGuard, gatesToolCall } = HOOK_EVENTS[event];
  const failsClosed = config.unexpectedError === "block";
  const found: Diagnostic[] = [];
  if (failsClosed && !isGuard) {
    const guards = HOOK_EVENT_NAMES.filter((name) => HOOK_EVENTS[name].isGuard).join(", ");
    found.push(diagnostic("block-not-possible", place, { event, guards }));
  }
  if (config.async === true && (gatesToolCall || failsClosed)) {
    found.push(diagnostic("async-guard", place, { event }));
  }
  if (config.unexpectedError === "continue" && gatesToolCall) {
    found.push(diagnostic("continue-on-guard", place, { event }));
  }
  return found;
}

function checkCodexVersion(event: HookEventName, config: Config, place: string): Diagnostic[] {
  const { since } = HOOK_EVENTS[event];
  const found: Diagnostic[] = [];
  if (config.async === true) {
    const facts = { what: "async hooks", since: ASYNC_HOOKS_SINCE };
    found.push(diagnostic("needs-newer-codex", place, facts));
  }
  if (!meetsMinimumVersion(TESTED_CLI_VERSIONS.min, since)) {
    found.push(diagnostic("needs-newer-codex", place, { what: event, since }));
  }
  return found;
}

function checkTimeout(event: HookEventName, config: Config, place: string): Diagnostic[] {
  const { timeout } = config;
  if (timeout === undefined) return [];
  if (typeof timeout !== "number" || timeout <= 0 || timeout > MAX_TIMEOUT) {
    return [diagnostic("invalid-timeout", place, { got: describeValue(timeout) })];
  }
  const cap = HOOK_EVENTS[event].maxTimeoutSeconds;
  if (cap && timeout > cap * 1000) {
    return [diagnostic("timeout-over-cap", place, { event, cap: String(cap) })];
  }
  if (timeout <= LIKELY_SECONDS) {
    const found = diagnostic("timeout-in-seconds", place, { timeout: String(timeout) });
    const couldLoseDeny = HOOK_EVENTS[event].gatesToolCall || config.unexpectedError === "block";
    return [couldLoseDeny ? asError(found) : found];
  }
  return [];
}

async function checkConfigMatcher(
  event: HookEventName,
  matcher: unknown,
  place: string,
): Promise<Diagnostic[]> {
  if (typeof matcher !== "string") return [];
  const found = await checkMatcher(event, matcher, place);
  if (HOOK_EVENTS[event].matcherField === "tool_name") return found;
  // A newer Codex may send a value that we do not know, so this does not stop a build.
  return found.map((fault) => (fault.code === "matcher-never-matches" ? asWarning(fault) : fault));
}
