import type { SourceMapping } from "node:module";
import { attempt } from "../attempt.js";
import { fs } from "../builtins.js";

/** Prints an error with the author's files in its stack. The source map is read only now, so it costs no start-up. */
export function describeError(error: unknown): string {
  const text = process.getBuiltinModule("node:util").inspect(error);
  return text.replace(
    /(file:\S+?\.mjs):(\d+):(\d+)/g,
    (frame, bundle: string, line: string, column: string) => {
      const mapped = attempt(() => {
        const { SourceMap } = process.getBuiltinModule("node:module");
        const map = new SourceMap(JSON.parse(fs.readFileSync(new URL(`${bundle}.map`), "utf8")));
        const at = map.findEntry(Number(line) - 1, Number(column) - 1) as SourceMapping;
        // For a line with no mapping, such as the runtime's, Node gives the last one before it.
        if (at.generatedLine !== Number(line) - 1) return frame;
        return `${new URL(at.originalSource, bundle)}:${at.originalLine + 1}:${at.originalColumn + 1}`;
      });
      return mapped || frame;
    },
  );
}
