import type { HookEventName, HookWireOutput } from "@codex-kit/protocol";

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

/** Undefined when nothing is set. */
function withoutUnset(fields: Fields): Fields | undefined {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function nest(hookEventName: HookEventName, fields: Fields): Fields {
  const specific: Fields = {};
  const decision: Fields = {};
  const top: Fields = {};
  for (const [name, value] of Object.entries(fields)) {
    const isDecision =
      hookEventName === "PermissionRequest" && /^(behavior|message|interrupt|updated)/.test(name);
    (isDecision ? decision : /^(additional|permission|updated)/.test(name) ? specific : top)[name] =
      value;
  }
  const own = withoutUnset({ ...specific, decision: withoutUnset(decision) });
  return (
    withoutUnset({ ...top, ...(own && { hookSpecificOutput: { hookEventName, ...own } }) }) ?? {}
  );
}

export function flatten(nested: unknown): Fields {
  const { hookSpecificOutput, ...top } = Object(nested);
  const { hookEventName: _, decision, ...specific } = Object(hookSpecificOutput);
  return {
    ...top,
    ...specific,
    ...(typeof decision === "string" ? { behavior: decision } : decision),
  };
}

export function outputBuilder<Event extends HookEventName>(
  event: Event,
): OutputBuilder<Event, object> {
  return (options) => ({
    _type: event,
    stdout: nest(event, { ...options }) as HookWireOutput<Event>,
  });
}

/** Sends this as JSON with no correction, for a field that a newer Codex honours. A mistake here can void a deny. */
export function rawOutput(stdout: object, stderr?: string): RawOutput {
  return { _type: "Raw", stdout, ...(stderr !== undefined && { stderr }) };
}

/** An output without its `_type`. */
export function convertToHookOutput({ stdout, stderr }: HookOutput): HookOutput {
  return { stdout, ...(stderr !== undefined && { stderr }) };
}
