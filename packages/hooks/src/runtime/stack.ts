import { attempt } from "../attempt.js";
import { fs } from "../builtins.js";

/** Prints an error with the author's files in its stack. The source map is read only now, so it costs no start-up. */
export function describeError(error: unknown): string {
  const text = process.getBuiltinModule("node:util").inspect(error);
  return text.replace(/(file:\S+\.mjs):(\d+):(\d+)/g, (frame, bundle: string, line: string, column: string) => {
    const mapped = attempt(() => {
      const { SourceMap } = process.getBuiltinModule("node:module");
      const map = new SourceMap(JSON.parse(fs.readFileSync(new URL(`${bundle}.map`), "utf8")));
      const at = map.findOrigin(Number(line), Number(column));
      return "fileName" in at && `${new URL(at.fileName, bundle)}:${at.lineNumber}:${at.columnNumber}`;
    });
    return mapped || frame;
  });
}
