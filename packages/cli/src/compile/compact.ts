import { transform } from "esbuild";
import { MODULE_COMMENT } from "./normalise.js";

const LIBRARY_MODULE = /^(@codex-kit\/(hooks|protocol)|unbash)\//;
const HEADING = "// The library @codex-kit/hooks, compacted. It ends at the next comment.\n";
/** A shorter stretch, such as one builder, reads better as it is. */
const MIN_LENGTH = 2000;

export interface Output {
  code: string;
  map?: string;
}

/**
 * Shrinks our library in bundles, which is the same in every project, and leaves the rest as written for whoever
 * reviews it. Most bundles of a build share one library text, so each is compacted once.
 */
export function libraryCompactor(): (output: Output) => Promise<Output> {
  const compacted = new Map<string, Promise<{ code: string }>>();
  return async ({ code, map }) => {
    // From the last, so that the positions of the others hold.
    for (const [start, end] of libraryStretches(code).reverse()) {
      const [before, library] = [code.slice(0, start), code.slice(start, end)];
      // With no format, esbuild keeps top-level names, which other code uses and stack traces show.
      const compacting =
        compacted.get(library) ?? transform(library, { minify: true, lineLimit: 120 });
      compacted.set(library, compacting);
      const short = `${HEADING}${(await compacting).code}\n`;
      code = before + short + code.slice(end);
      map &&= withoutLines(map, linesIn(before), linesIn(library), linesIn(short));
    }
    return { code, map };
  };
}

function libraryStretches(code: string): [start: number, end: number][] {
  const stretches: [number, number][] = [];
  let start: number | undefined;
  for (const { index, 1: label = "" } of code.matchAll(MODULE_COMMENT)) {
    if (LIBRARY_MODULE.test(label)) start ??= index;
    else {
      if (start !== undefined && index - start > MIN_LENGTH) stretches.push([start, index]);
      start = undefined;
    }
  }
  return stretches;
}

function linesIn(text: string): number {
  return text.split("\n").length - 1;
}

/** Each segment is relative to the one before, so none can go. They move to the heading's line, where nothing runs. */
function withoutLines(map: string, firstLine: number, oldLines: number, newLines: number): string {
  return map.replace(/(?<="mappings":")[^"]*/, (mappings) => {
    const lines = mappings.split(";");
    const parked = lines.slice(firstLine, firstLine + oldLines).filter(Boolean);
    return lines
      .toSpliced(firstLine, oldLines, parked.join(",") + ";".repeat(newLines - 1))
      .join(";");
  });
}
