import { transform } from "esbuild";
import { WRAPPER } from "./bundler.js";

const BANNER_LINES = 2;
const RUNTIME_END = `\n// ${WRAPPER}:start\n`;
const HEADING = `// The runtime of @codex-kit/hooks, compacted. The hook's own code follows it, after "${WRAPPER}:start".\n`;

export interface Output {
  code: string;
  map?: string;
}

/**
 * Shrinks the runtime at the top of bundles, which is the same in every project, and leaves the rest as written for
 * whoever reviews it. Most bundles of a build share one runtime text, so each is compacted once.
 */
export function runtimeCompactor(): (output: Output) => Promise<Output> {
  const compacted = new Map<string, Promise<string>>();
  return async ({ code, map }) => {
    const start = code.split("\n", BANNER_LINES).join("\n").length + 1;
    const end = code.indexOf(RUNTIME_END);
    if (end === -1) return { code, map };
    const runtime = code.slice(start, end);
    // With no format, esbuild keeps top-level names, which the code below uses and stack traces show.
    if (!compacted.has(runtime))
      compacted.set(
        runtime,
        transform(runtime, { minify: true, lineLimit: 120 }).then((result) => HEADING + result.code),
      );
    const short = (await compacted.get(runtime)) as string;
    return {
      code: code.slice(0, start) + short + code.slice(end),
      map: map && withoutRuntime(map, linesIn(runtime), linesIn(short)),
    };
  };
}

function linesIn(text: string): number {
  return text.split("\n").length - 1;
}

/** Each segment is relative to the one before, so the runtime's cannot go. They move to the banner, where nothing runs. */
function withoutRuntime(map: string, oldLines: number, newLines: number): string {
  const parsed: { mappings: string } = JSON.parse(map);
  const lines = parsed.mappings.split(";");
  const parked = lines.splice(0, BANNER_LINES + oldLines).filter(Boolean);
  return `${JSON.stringify({ ...parsed, mappings: parked.join(",") + ";".repeat(BANNER_LINES + newLines) + lines.join(";") })}\n`;
}
