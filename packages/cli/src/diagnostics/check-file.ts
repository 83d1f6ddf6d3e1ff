import { HOOK_EVENT_NAMES, isHookEventName } from "@codex-kit/protocol";
import { isJsonObject, type JsonObject } from "../json-file.js";
import { type Diagnostic, diagnostic } from "./diagnostic.js";

const isOptional = (value: unknown, type: string): boolean =>
  value == null || typeof value === type;

/** Finds what makes Codex drop a whole hooks.json, or ignore an event in it. */
export function checkHooksDocument(document: unknown, place: string): Diagnostic[] {
  if (!isJsonObject(document))
    return [diagnostic("file-dropped", place, { fault: "it is not a JSON object" })];
  const { hooks = {}, description: _, ...unknown } = document;
  const events = isJsonObject(hooks) ? Object.entries(hooks) : [];
  const faults = [
    ...Object.keys(unknown).map(
      (key) => `only "hooks" and "description" may be at the top, not ${JSON.stringify(key)}`,
    ),
    ...(isJsonObject(hooks) ? [] : ['"hooks" is not an object']),
    ...events.flatMap(([event, groups]) =>
      isHookEventName(event) ? groupFaults(event, groups) : [],
    ),
  ];
  return [
    ...faults.map((fault) => diagnostic("file-dropped", place, { fault })),
    ...events.flatMap(([event]) =>
      isHookEventName(event)
        ? []
        : diagnostic("unknown-event", place, { event, advice: adviceOn(event) }),
    ),
  ];
}

function adviceOn(event: string): string {
  const meant = HOOK_EVENT_NAMES.find(
    (name) => name.toLowerCase() === event.replace(/[\W_]/g, "").toLowerCase(),
  );
  return meant ? `Write it as ${meant}.` : `Use one of ${HOOK_EVENT_NAMES.join(", ")}.`;
}

function groupFaults(event: string, groups: unknown): string[] {
  if (!Array.isArray(groups)) return [`${event} is not a list`];
  return groups.flatMap((group, index) => {
    const name = `${event}[${index}]`;
    if (!isJsonObject(group)) return `${name} is not an object`;
    const { matcher, hooks = [] } = group;
    if (!isOptional(matcher, "string")) return `the matcher of ${name} is not a string`;
    if (!Array.isArray(hooks) || !hooks.every(isJsonObject))
      return `the "hooks" of ${name} is not a list of objects`;
    return hooks.flatMap((handler) => handlerFault(handler)?.concat(` in ${name}`) ?? []);
  });
}

function handlerFault({ type, command, timeout, statusMessage }: JsonObject): string | undefined {
  if (typeof type !== "string") return 'a hook has no "type"';
  if (type !== "command") return undefined;
  if (typeof command !== "string") return 'a hook has no "command"';
  if (timeout != null && !(Number.isInteger(timeout) && (timeout as number) >= 0))
    return "a timeout is not whole seconds";
  return isOptional(statusMessage, "string") ? undefined : "a statusMessage is not a string";
}
