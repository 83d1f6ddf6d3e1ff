import type { SourceMapping } from "node:module";
import { fs } from "@codex-kit/protocol/internal";

const BUNDLE_FRAME = /(file:\S+?\.mjs):(\d+):(\d+)/g;

/**
 * Prints an error with the author's files in its stack. The source map is read only now, so it
 * costs nothing at start-up.
 */
export function describeError(error: unknown): string {
  const text = process.getBuiltinModule("node:util").inspect(error);
  return text.replace(BUNDLE_FRAME, (frame, bundle: string, line: string, column: string) => {
    return originalPlace(bundle, Number(line) - 1, Number(column) - 1) ?? frame;
  });
}

/** `line` and `column` count from 0, as in a source map. The result counts from 1. */
function originalPlace(bundleUrl: string, line: number, column: number): string | undefined {
  try {
    const { SourceMap } = process.getBuiltinModule("node:module");
    const mapText = fs.readFileSync(new URL(`${bundleUrl}.map`), "utf8");
    const entry = new SourceMap(JSON.parse(mapText)).findEntry(line, column) as SourceMapping;
    // For a line that has no mapping, Node gives the last mapping before it.
    if (entry.generatedLine !== line) return undefined;
    const source = new URL(entry.originalSource, bundleUrl);
    return `${source}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  } catch {
    // The bundle was built with no source map, or its map is gone.
    return undefined;
  }
}
