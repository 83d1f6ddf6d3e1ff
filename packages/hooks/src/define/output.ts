import type { HookEventName, HookWireOutput } from "@codex-kit/protocol";
import { HOOK_EVENTS, isRecord, judgeHook } from "@codex-kit/protocol/internal";

/** What a handler returns: the author's answer, nested as Codex wants it but not yet corrected. */
export interface EventOutput<Event extends HookEventName> {
  readonly _type: Event;
  readonly stdout: HookWireOutput<Event>;
}

/** What a hook prints. */
export interface HookOutput {
  stdout: object;
  stderr?: string;
}

/** An answer that is sent exactly as written. */
export interface RawOutput extends Readonly<HookOutput> {
  readonly _type: "Raw";
}

/** Nests flat options as Codex wants them, and leaves out what is unset. */
export type OutputBuilder<Event extends HookEventName, Options> = (
  options?: Options,
) => EventOutput<Event>;

/** An answer as a builder's flat options. */
export type Fields = Record<string, unknown>;

/** The options that go into `hookSpecificOutput`. All others stay at the top of the answer. */
const SPECIFIC_OPTION = /^(additional|permission|updated)/;
/** The options that go into `hookSpecificOutput.decision`, on an event that denies by `behavior`. */
const DECISION_OPTION = /^(behavior|message|interrupt|updated)/;

/** Nests flat options as Codex wants them, and leaves out those that are unset. */
export function nest(hookEventName: HookEventName, fields: Fields): Fields {
  const hasDecisionObject = HOOK_EVENTS[hookEventName].denyField === "behavior";
  const top: Fields = {};
  const specific: Fields = {};
  const decision: Fields = {};
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    if (hasDecisionObject && DECISION_OPTION.test(name)) decision[name] = value;
    else if (SPECIFIC_OPTION.test(name)) specific[name] = value;
    else top[name] = value;
  }
  if (Object.keys(decision).length > 0) specific.decision = decision;
  if (Object.keys(specific).length > 0) top.hookSpecificOutput = { hookEventName, ...specific };
  return top;
}

/** Undoes `nest`. Anything that is not an object has no fields. */
export function flatten(nested: unknown): Fields {
  if (!isRecord(nested)) return {};
  const { hookSpecificOutput, ...top } = nested;
  if (!isRecord(hookSpecificOutput)) return top;

  const { hookEventName: _, decision, ...specific } = hookSpecificOutput;
  const fields = { ...top, ...specific };
  if (typeof decision === "string") return { ...fields, behavior: decision };
  return isRecord(decision) ? { ...fields, ...decision } : fields;
}

export function outputBuilder<Event extends HookEventName>(
  event: Event,
): OutputBuilder<Event, object> {
  return (options) => {
    const stdout = nest(event, { ...options }) as HookWireOutput<Event>;
    return { _type: event, stdout };
  };
}

/**
 * Sends this as JSON with no correction, for a field that a newer Codex honours. A mistake here can
 * void a deny.
 */
export function rawOutput(stdout: object, stderr?: string): RawOutput {
  const output = { _type: "Raw", ...convertToHookOutput({ stdout, stderr }) } as const;
  return Object.defineProperty(output, JUDGE, { value: judgeHook });
}

// The validators of every event take 20 kB. They come with the output, so that only a bundle that
// uses `rawOutput` holds them.
const JUDGE = /*@__PURE__*/ Symbol.for("codex-kit.judge");

export function judgeOf(output: RawOutput): typeof judgeHook | undefined {
  return (output as { [JUDGE]?: typeof judgeHook })[JUDGE];
}

export function isRawOutput(value: unknown): value is RawOutput {
  return isRecord(value) && value._type === "Raw";
}

/** An output without its `_type`. */
export function convertToHookOutput({ stdout, stderr }: HookOutput): HookOutput {
  return stderr === undefined ? { stdout } : { stdout, stderr };
}
