import { HOOK_EVENT_NAMES } from "@codex-kit/protocol";
import { isHookEventName, isRecord, type JsonObject } from "@codex-kit/protocol/internal";
import { closestMatch } from "leven";
import { type Diagnostic, diagnostic } from "./diagnostic.js";

const ROOT_KEYS = ["hooks", "description"];
/** The most letters by which a name may differ from an event's and still count as a slip. */
const MAX_TYPO_DISTANCE = 2;

/** Finds what makes Codex drop a whole hooks.json, or ignore an event in it. */
export function checkHooksDocument(document: unknown, place: string): Diagnostic[] {
  if (!isRecord(document)) {
    return [diagnostic("file-dropped", place, { fault: "it is not a JSON object" })];
  }

  const faults = rootFaults(document);
  const unknownEvents: Diagnostic[] = [];
  const events = isRecord(document.hooks) ? document.hooks : {};
  for (const [event, groups] of Object.entries(events)) {
    if (isHookEventName(event)) {
      for (const fault of eventFaults(event, groups)) faults.push(fault);
    } else {
      unknownEvents.push(diagnostic("unknown-event", place, { event, advice: adviceOn(event) }));
    }
  }
  const drops = faults.map((fault) => diagnostic("file-dropped", place, { fault }));
  return [...drops, ...unknownEvents];
}

function rootFaults(document: JsonObject): string[] {
  const unknownKeys = Object.keys(document).filter((key) => !ROOT_KEYS.includes(key));
  const faults = unknownKeys.map(
    (key) => `only "hooks" and "description" may be at the top, not ${JSON.stringify(key)}`,
  );
  if (!isOptional(document.description, "string")) faults.push('"description" is not a string');
  if (document.hooks !== undefined && !isRecord(document.hooks)) {
    faults.push('"hooks" is not an object');
  }
  return faults;
}

function adviceOn(event: string): string {
  const letters = event.replace(/[\W_]/g, "").toLowerCase();
  const lowerCaseNames = HOOK_EVENT_NAMES.map((name) => name.toLowerCase());
  const nearest = closestMatch(letters, lowerCaseNames, { maxDistance: MAX_TYPO_DISTANCE });
  const meant = HOOK_EVENT_NAMES.find((name) => name.toLowerCase() === nearest);
  return meant ? `Write it as ${meant}.` : `Use one of ${HOOK_EVENT_NAMES.join(", ")}.`;
}

function eventFaults(event: string, groups: unknown): string[] {
  if (!Array.isArray(groups)) return [`${event} is not a list`];
  return groups.flatMap((group, index) => groupFaults(`${event}[${index}]`, group));
}

function groupFaults(name: string, group: unknown): string[] {
  if (!isRecord(group)) return [`${name} is not an object`];
  const { matcher, hooks = [] } = group;
  if (!isOptional(matcher, "string")) return [`the matcher of ${name} is not a string`];
  if (!Array.isArray(hooks) || !hooks.every(isRecord)) {
    return [`the "hooks" of ${name} is not a list of objects`];
  }
  const faults = hooks.map(handlerFault).filter((fault) => fault !== undefined);
  return faults.map((fault) => `${fault} in ${name}`);
}

function handlerFault(handler: JsonObject): string | undefined {
  const { type, command, timeout, statusMessage } = handler;
  if (typeof type !== "string") return 'a hook has no "type"';
  if (type !== "command") return undefined;
  if (typeof command !== "string") return 'a hook has no "command"';
  if (timeout != null && !isWholeNumber(timeout)) return "a timeout is not whole seconds";
  if (!isOptional(statusMessage, "string")) return "a statusMessage is not a string";
  if (!isOptional(handler.async, "boolean")) return '"async" is not true or false';
  return undefined;
}

function isWholeNumber(value: unknown): boolean {
  return typeof value === "number" && Number.isInteger(value) && value >= 0;
}

function isOptional(value: unknown, type: "string" | "boolean"): boolean {
  return value == null || typeof value === type;
}
