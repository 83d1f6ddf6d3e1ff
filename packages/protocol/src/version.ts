/** A version of the Codex CLI. */
export interface CliVersion {
  major: number;
  minor: number;
  patch: number;
  /** Such as `alpha.1`. */
  prerelease?: string;
}

/** Where a version lies against a tested range. */
export type CliVersionStatus = "tested" | "newer_untested" | "older_than_minimum";

/** The oldest and newest Codex that codex-kit's tests run against. */
export const TESTED_CLI_VERSIONS: { readonly min: string; readonly max: string } = {
  min: "0.145.0",
  max: "0.177.3",
};

/** Some text is not a Codex version. */
export class VersionParseError extends Error {
  override readonly name = "VersionParseError";
}

const VERSION_LINE = /^(?:codex\S* )?v?(\d+)\.(\d+)\.(\d+)(?:-([\w.-]+))?(?:\+[\w.-]+)?$/i;

/**
 * Reads `0.177.3`, `0.150.0-alpha.1` or the output of `codex --version`.
 *
 * @throws {VersionParseError}
 */
export function parseCliVersion(text: string): CliVersion {
  for (const line of text.split("\n")) {
    const match = VERSION_LINE.exec(line.trim());
    if (!match) continue;
    const [, major, minor, patch, prerelease] = match;
    const release = { major: Number(major), minor: Number(minor), patch: Number(patch) };
    return prerelease ? { ...release, prerelease } : release;
  }
  throw new VersionParseError(
    `Expected a version such as "codex-cli 0.177.3", but got ${JSON.stringify(text.slice(0, 80))}.`,
  );
}

/** Prints a version as npm spells it. */
export function formatCliVersion({ major, minor, patch, prerelease }: CliVersion): string {
  const release = `${major}.${minor}.${patch}`;
  return prerelease ? `${release}-${prerelease}` : release;
}

/** Negative when `a` is older, positive when it is newer, else 0. A prerelease comes before its release. */
export function compareCliVersions(a: CliVersion | string, b: CliVersion | string): number {
  const left = toVersion(a);
  const right = toVersion(b);
  const byNumber = left.major - right.major || left.minor - right.minor || left.patch - right.patch;
  if (byNumber !== 0) return byNumber;
  if (!left.prerelease) return right.prerelease ? 1 : 0;
  if (!right.prerelease) return -1;
  return left.prerelease.localeCompare(right.prerelease, "en", { numeric: true });
}

/** Whether a version is the minimum or newer. */
export function meetsMinimumVersion(
  version: CliVersion | string,
  minimum: CliVersion | string,
): boolean {
  return compareCliVersions(version, minimum) >= 0;
}

/** Places a version against an inclusive range, by default {@link TESTED_CLI_VERSIONS}. */
export function cliVersionStatus(
  version: CliVersion | string,
  range: { min: CliVersion | string; max: CliVersion | string } = TESTED_CLI_VERSIONS,
): CliVersionStatus {
  if (!meetsMinimumVersion(version, range.min)) return "older_than_minimum";
  return compareCliVersions(version, range.max) > 0 ? "newer_untested" : "tested";
}

function toVersion(version: CliVersion | string): CliVersion {
  return typeof version === "string" ? parseCliVersion(version) : version;
}
