import { HOOK_EVENT_NAMES, type HookEventName } from "@codex-kit/protocol";
import leven from "leven";
import { ScaffoldError } from "./errors.js";

/** Reads a list such as `A,B`, in any letter case. */
export function parseEvents(list: string): HookEventName[] {
  const names = list.split(/[\s,]+/).filter(Boolean);
  if (names.length === 0) {
    throw new ScaffoldError(`--hooks names no event. Choose from ${HOOK_EVENT_NAMES.join(", ")}.`);
  }
  return [...new Set(names.map(parseEvent))];
}

function parseEvent(name: string): HookEventName {
  const distanceTo = (event: string): number => leven(comparable(name), comparable(event));
  const nearest = HOOK_EVENT_NAMES.reduce((best, event) =>
    distanceTo(event) < distanceTo(best) ? event : best,
  );
  if (distanceTo(nearest) === 0) return nearest;
  const advice = `Did you mean ${nearest}? The events are ${HOOK_EVENT_NAMES.join(", ")}.`;
  throw new ScaffoldError(`${JSON.stringify(name)} is not a hook event. ${advice}`);
}

/** Makes `PreToolUse`, `pre-tool-use` and `PRE_TOOL_USE` the same name. */
function comparable(name: string): string {
  return name.toLowerCase().replace(/[\W_]/g, "");
}

/** The name of an event's files: `pre-tool-use` for PreToolUse. */
export function templateName(event: HookEventName): string {
  return event.replace(/\B[A-Z]/g, "-$&").toLowerCase();
}

/** Where an event's hook lies in the new project. */
export function sourcePath(event: HookEventName): string {
  return `src/${templateName(event)}.ts`;
}
