// The line on which a bundle says what it is part of. One release reads it in the bundles of
// another, without running them, so it is a stored format.
import type { HookEventName } from "@codex-kit/protocol";
import { attempt, isRecord, paths } from "@codex-kit/protocol/internal";

const FORMAT_VERSION = 1;
const PREFIX = "// codex-kit:hook ";

/** What a guard enforces. */
export interface GuardSummary {
  mode: string;
  /** The ids of its rules. */
  rules: string[];
}

/** What one source was built into. */
export interface HookDescription {
  /** The name of the source file. */
  source: string;
  /** The file name of each entry's bundle. The first is the one that a copy is named after. */
  bundles: Partial<Record<HookEventName, string>>;
  guard?: GuardSummary;
  /** Whether this bundle also runs as a script. Node keeps a code cache only for those. */
  isScript: boolean;
}

/** The second line of a bundle, with its line end. */
export function descriptionLine(description: HookDescription): string {
  const json = JSON.stringify({ version: FORMAT_VERSION, ...description });
  // JavaScript ends a comment at these two characters, and JSON leaves them as they are.
  return `${PREFIX}${json.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029")}\n`;
}

/** It is undefined if the bundle has none that this release can read. */
export function descriptionIn(bundle: string): HookDescription | undefined {
  const [, line] = bundle.split("\n", 2);
  if (!line?.startsWith(PREFIX)) return undefined;
  const value: unknown = attempt(() => JSON.parse(line.slice(PREFIX.length)));
  return isDescription(value) ? value : undefined;
}

/** Any branch can supply a bundle, so its description is untrusted input. */
function isDescription(value: unknown): value is HookDescription {
  if (!isRecord(value) || value.version !== FORMAT_VERSION) return false;
  if (typeof value.source !== "string" || !isRecord(value.bundles)) return false;
  if (value.guard !== undefined && !isGuardSummary(value.guard)) return false;
  return Object.values(value.bundles).every(isBundleName);
}

function isGuardSummary(value: unknown): boolean {
  if (!isRecord(value) || typeof value.mode !== "string") return false;
  return Array.isArray(value.rules) && value.rules.every((rule) => typeof rule === "string");
}

/** Whether this names a bundle, and no folder. */
export function isBundleName(name: unknown): name is string {
  return typeof name === "string" && name.endsWith(".mjs") && name === paths.basename(name);
}
