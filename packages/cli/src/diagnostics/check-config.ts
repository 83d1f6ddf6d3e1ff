import {
  HOOK_EVENT_NAMES,
  HOOK_EVENTS,
  type HookEventName,
  isHookEventName,
  meetsMinimumVersion,
  TESTED_CLI_VERSIONS,
} from "@codex-kit/protocol";
import { checkMatcher } from "./check-matcher.js";
import { asWarning, type Diagnostic, diagnostic } from "./diagnostic.js";

/** Node's timers overflow past this. */
const MAX_TIMEOUT = 2_147_483_000;
/** Up to Codex's default of 600, a number was probably meant as seconds. */
const LIKELY_SECONDS = 600;

type Rule = [expected: string, fits: (value: unknown) => boolean];

const text: Rule = ["a string", (value) => typeof value === "string" && value.isWellFormed()];
const wholeNumber: Rule = [
  "a whole number",
  (value) => Number.isSafeInteger(value) && (value as number) >= 0,
];

function optionsOf(event: HookEventName): Record<string, Rule> {
  const { takesContext, canBlock, isGuard } = HOOK_EVENTS[event];
  return {
    matcher: [text[0], (value) => value === null || text[1](value)],
    timeout: ["", () => true],
    statusMessage: text,
    unexpectedError: [
      '"error", "continue" or "block"',
      (value) => /^(error|continue|block)$/.test(String(value)),
    ],
    onUnexpectedError: ["a function", (value) => shown(value) === "a function"],
    async: ["true or false", (value) => typeof value === "boolean"],
    ...(takesContext && { additionalContextLimit: wholeNumber }),
    ...(canBlock && !isGuard && { maxContinuations: wholeNumber }),
  };
}

function shown(value: unknown): string {
  return Object(value).unusable ?? JSON.stringify(value);
}

/** Checks a config as the evaluator reported it. Types catch most of this, but sources need not be type-checked. */
export async function checkConfig(
  hook: Record<string, unknown>,
  place: string,
): Promise<Diagnostic[]> {
  const { hookEventName: event, ...config } = hook;
  if (!isHookEventName(event)) {
    return [
      diagnostic("unknown-event", place, {
        event: String(event),
        advice: "Upgrade @codex-kit/cli.",
      }),
    ];
  }
  const options = optionsOf(event);
  const misfits = Object.entries(config).flatMap(([key, value]) => {
    if (!Object.hasOwn(options, key))
      return diagnostic("unknown-option", place, { key, known: Object.keys(options).join(", ") });
    const [expected, fits] = options[key] as Rule;
    return fits(value)
      ? []
      : diagnostic("invalid-config", place, { key, expected, got: shown(value) });
  });
  const ofMatcher =
    typeof config.matcher === "string" ? await checkMatcher(event, config.matcher, place) : [];
  return [
    ...misfits,
    ...checkPolicy(event, config, place),
    ...checkTimeout(event, config.timeout, place),
    // The author may know of a tool that we don't.
    ...ofMatcher.map((found) =>
      found.code === "matcher-never-matches" ? asWarning(found) : found,
    ),
  ];
}

function checkPolicy(
  event: HookEventName,
  config: Record<string, unknown>,
  place: string,
): Diagnostic[] {
  const { isGuard, since } = HOOK_EVENTS[event];
  const isGate = event === "PreToolUse" || event === "PermissionRequest";
  const failsClosed = config.unexpectedError === "block";
  const guards = HOOK_EVENT_NAMES.filter((name) => HOOK_EVENTS[name].isGuard).join(", ");
  return [
    failsClosed && !isGuard && diagnostic("block-not-possible", place, { event, guards }),
    config.async === true && (isGate || failsClosed) && diagnostic("async-guard", place, { event }),
    config.unexpectedError === "continue" &&
      isGate &&
      diagnostic("continue-on-guard", place, { event }),
    config.async === true &&
      diagnostic("needs-newer-codex", place, {
        what: "async hooks",
        since: TESTED_CLI_VERSIONS.max,
      }),
    !meetsMinimumVersion(TESTED_CLI_VERSIONS.min, since) &&
      diagnostic("needs-newer-codex", place, { what: event, since }),
  ].filter((found) => found !== false);
}

function checkTimeout(event: HookEventName, timeout: unknown, place: string): Diagnostic[] {
  const cap = HOOK_EVENTS[event].maxTimeoutSeconds;
  if (timeout === undefined) return [];
  if (typeof timeout !== "number" || timeout <= 0 || timeout > MAX_TIMEOUT) {
    return [diagnostic("invalid-timeout", place, { got: shown(timeout) })];
  }
  if (cap && timeout > cap * 1000)
    return [diagnostic("timeout-over-cap", place, { event, cap: String(cap) })];
  const meantSeconds = timeout <= LIKELY_SECONDS;
  return meantSeconds
    ? [diagnostic("timeout-in-seconds", place, { timeout: String(timeout) })]
    : [];
}
