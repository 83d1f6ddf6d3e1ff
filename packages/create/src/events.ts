import { HOOK_EVENT_NAMES, type HookEventName } from "@codex-kit/protocol";
import { ScaffoldError } from "./errors.js";

const squeezed = (name: string): string => name.toLowerCase().replace(/[\W_]/g, "");

/** Reads `A,B`, in any letter case. */
export function parseEvents(list: string): HookEventName[] {
  const names = list.split(/[\s,]+/).filter(Boolean);
  if (names.length === 0)
    throw new ScaffoldError(`--hooks names no event. Choose from ${HOOK_EVENT_NAMES.join(", ")}.`);
  const events = names.map((name) => {
    const event = HOOK_EVENT_NAMES.find((known) => squeezed(known) === squeezed(name));
    if (event) return event;
    const advice = `Did you mean ${nearestEvent(name)}? The events are ${HOOK_EVENT_NAMES.join(", ")}.`;
    throw new ScaffoldError(`${JSON.stringify(name)} is not a hook event. ${advice}`);
  });
  return [...new Set(events)];
}

/** The event that shares most pairs of letters with the name, for its length. */
function nearestEvent(name: string): HookEventName {
  const pairsIn = (text: string): string[] =>
    [...` ${squeezed(text)} `.matchAll(/(?=(..))/g)].map(([, pair]) => pair as string);
  const given = new Set(pairsIn(name));
  const likeness = (event: string): number =>
    pairsIn(event).filter((pair) => given.has(pair)).length / (event.length + name.length);
  return HOOK_EVENT_NAMES.reduce((best, event) =>
    likeness(event) > likeness(best) ? event : best,
  );
}

/** `PreToolUse` has the template `pre-tool-use`. */
export function templateName(event: HookEventName): string {
  return event.replace(/\B[A-Z]/g, "-$&").toLowerCase();
}
