import type { HookEventName } from "@codex-kit/protocol";
import { attempt, fs, paths } from "@codex-kit/protocol/internal";
import { bundleDigest } from "../hosts/server/contract.js";
import { descriptionIn, type HookDescription } from "./description.js";

/** The bundle of one entry. */
export interface Bundle {
  event: HookEventName;
  name: string;
  text: string;
}

/**
 * All the bundles of one source, as they were at one moment. What is shown for review and what is
 * then pinned both come from this, and never from a second look at the disk.
 */
export interface HookCode {
  /** Where they were read. */
  folder: string;
  description: HookDescription;
  bundles: Bundle[];
}

/** Reads a bundle and those that belong with it. It is undefined unless all of them are there. */
export function readHookCode(bundlePath: string): HookCode | undefined {
  const folder = paths.dirname(bundlePath);
  const description = descriptionIn(readText(bundlePath));
  if (!description) return undefined;

  const bundles = Object.entries(description.bundles).map(([event, name]) => {
    return { event: event as HookEventName, name, text: readText(paths.join(folder, name)) };
  });
  const isWhole = bundles.length > 0 && bundles.every(({ text }) => descriptionIn(text));
  return isWhole ? { folder, description, bundles } : undefined;
}

function readText(path: string): string {
  return attempt(() => fs.readFileSync(path, "utf8")) ?? "";
}

/** Two digests are equal only if the same code runs for each event. */
export function digestOf({ bundles }: HookCode): string {
  return bundleDigest(
    JSON.stringify(bundles.map(({ event, text }) => [event, bundleDigest(text)])),
  );
}

/** Sentences that name the rules that come or go, and a change of mode. */
export function guardChanges(before: HookCode, after: HookCode): string[] {
  const earlier = before.description.guard;
  const later = after.description.guard;
  const added = without(later?.rules ?? [], earlier?.rules ?? []);
  const removed = without(earlier?.rules ?? [], later?.rules ?? []);

  const changes: string[] = [];
  if (earlier && later && earlier.mode !== later.mode) {
    changes.push(`The mode changes from ${earlier.mode} to ${later.mode}.`);
  }
  if (added.length > 0) changes.push(`Rules added: ${added.join(", ")}.`);
  if (removed.length > 0) changes.push(`Rules removed: ${removed.join(", ")}.`);
  if (later && added.length + removed.length === 0) changes.push("No rule is added or removed.");
  return changes;
}

/** Several policies can share an id, so each of `taken` takes out only one. */
function without(rules: string[], taken: string[]): string[] {
  const left = [...rules];
  for (const rule of taken) {
    if (left.includes(rule)) left.splice(left.indexOf(rule), 1);
  }
  return left;
}
