export const MANIFEST_SUFFIX = ".codex-kit.json";

/** Where a build keeps its manifest, beside the hooks.json that it writes. */
export function manifestPathFor(hooksPath: string): string {
  return hooksPath.replace(/\.json$/i, "") + MANIFEST_SUFFIX;
}
