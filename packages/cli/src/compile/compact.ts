import { transform } from "esbuild";
import { WRAPPER } from "./bundler.js";

const RUNTIME_END = `\n// ${WRAPPER}:start\n`;
const HEADING = `// The runtime of @codex-kit/hooks, compacted. It ends at "${WRAPPER}:start".\n`;

export interface Output {
  code: string;
  map?: string;
}

/**
 * Shrinks the runtime in bundles, which is the same in every project, and leaves the rest as written for whoever
 * reviews it. Most bundles of a build share one runtime text, so each is compacted once.
 */
export function runtimeCompactor(): (output: Output) => Promise<Output> {
  const compacted = new Map<string, Promise<{ code: string }>>();
  return async ({ code, map }) => {
    const end = code.indexOf(RUNTIME_END);
    const start = runtimeStart(code.slice(0, Math.max(end, 0)));
    if (start === undefined) return { code, map };
    const [before, runtime] = [code.slice(0, start), code.slice(start, end)];
    // With no format, esbuild keeps top-level names, which the code below uses and stack traces show.
    const compacting = compacted.get(runtime) ?? transform(runtime, { minify: true, lineLimit: 120 });
    compacted.set(runtime, compacting);
    const short = HEADING + (await compacting).code;
    return {
      code: before + short + code.slice(end),
      map: map && withoutRuntime(map, linesIn(before), linesIn(runtime), linesIn(short)),
    };
  };
}

/** esbuild puts CommonJS modules above the runtime, and those are not ours to compact. */
function runtimeStart(head: string): number | undefined {
  const comments = [...head.matchAll(/^\/\/ (@codex-kit\/(?:hooks|protocol)\/)?/gm)];
  return comments[comments.findLastIndex(([, ours]) => !ours) + 1]?.index;
}

function linesIn(text: string): number {
  return text.split("\n").length - 1;
}

/** Each segment is relative to the one before, so the runtime's cannot go. They move to its heading, where nothing runs. */
function withoutRuntime(map: string, firstLine: number, oldLines: number, newLines: number): string {
  const parsed: { mappings: string } = JSON.parse(map);
  const lines = parsed.mappings.split(";");
  const parked = lines.slice(firstLine, firstLine + oldLines).filter(Boolean);
  const mappings = lines.toSpliced(firstLine, oldLines, parked.join(",") + ";".repeat(newLines - 1)).join(";");
  return `${JSON.stringify({ ...parsed, mappings })}\n`;
}
