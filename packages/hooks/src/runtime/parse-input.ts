import type { HookInput } from "@codex-kit/protocol";
import type { WireEvent } from "@codex-kit/protocol/wire";
import { attempt } from "../attempt.js";

/** Refuses only what a hook cannot decide on. The rest may come from a newer Codex, so it is `unexpected` at most. */
export function parseInput(
  event: WireEvent,
  text: string,
): { input: HookInput; unexpected: string[] } {
  // JSON.parse's own message quotes the input, which may be secret.
  const input = attempt(() => JSON.parse(text));
  if (input?.constructor !== Object)
    throw new TypeError(`stdin is ${text.trim() ? "not a JSON object" : "empty"}`);
  const { hook_event_name: name = event.name, ...rest } = input;
  if (name !== event.name)
    throw new TypeError(`Expected a ${event.name} input, but got ${JSON.stringify(name)}`);
  const unexpected = Object.keys({ ...event.fields, ...rest }).filter(
    (field) => !Object.hasOwn(event.fields, field) || !event.fields[field]?.(input[field]),
  );
  const lacking = event.subject?.find((field) => unexpected.includes(field));
  if (lacking) throw new TypeError(`The ${event.name} input has no valid ${lacking}`);
  return { input, unexpected };
}
