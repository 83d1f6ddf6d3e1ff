import type { HookEventName } from "@codex-kit/protocol";
import { attempt, fs, paths } from "@codex-kit/protocol/internal";
import { bundleDigest } from "../hosts/server/contract.js";
import { descriptionIn, type HookDescription } from "./description.js";

/** What git leaves in a file that it could not merge. */
const MERGE_CONFLICT = /^<{7} .*^={7}$.*^>{7} /ms;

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

/** Reads a bundle and those that belong with it. It is undefined unless all of them are whole. */
export function readHookCode(bundlePath: string): HookCode | undefined {
  const folder = paths.dirname(bundlePath);
  const description = descriptionIn(readText(bundlePath));
  if (!description) return undefined;

  const bundles = Object.entries(description.bundles).map(([event, name]) => {
    return { event: event as HookEventName, name, text: readText(paths.join(folder, name)) };
  });
  return bundles.length > 0 && bundles.every(isWhole)
    ? { folder, description, bundles }
    : undefined;
}

function isWhole({ text }: Bundle): boolean {
  return descriptionIn(text) !== undefined && !MERGE_CONFLICT.test(text);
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
