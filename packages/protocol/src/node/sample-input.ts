import { exampleInputs } from "../generated/example-inputs.js";
import { HOOK_EVENT_NAMES, type HookEventName } from "../hooks/events.js";
import type { HookInput } from "../hooks/types.js";

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/**
 * A harmless input for an event, made from the examples in its schema. Each sample has new ids,
 * and its `cwd` is this process's folder.
 * @internal
 */
export function sampleHookInput<Event extends HookEventName>(
  event: Event,
  overrides: Partial<HookInput<NoInfer<Event>>> = {},
): HookInput<Event> {
  const example = exampleInputs.get(event);
  if (!example) throw new TypeError(`"${event}" is not one of ${HOOK_EVENT_NAMES.join(", ")}.`);
  const sample = structuredClone(example);
  renewIds(sample);
  return { ...sample, cwd: process.cwd(), ...overrides } as HookInput<Event>;
}

/** Replaces each UUID with a new one. Fields that were equal, as a thread and its session, stay so. */
function renewIds(sample: Record<string, unknown>): void {
  const newIds = new Map<string, string>();
  for (const [field, value] of Object.entries(sample)) {
    if (typeof value !== "string" || !UUID.test(value)) continue;
    const newId = newIds.get(value) ?? crypto.randomUUID();
    newIds.set(value, newId);
    sample[field] = newId;
  }
}
