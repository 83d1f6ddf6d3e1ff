// A bundle is a header joined to what esbuild printed for the source. Neither part is ever edited.
import type { ProcessSettings } from "@codex-kit/hooks/internal";
import { BANNER } from "./banner.js";

/** The variable through which a bundle's body reaches the library in its header. */
export const RUNTIME_VARIABLE = "__codexKitRuntime";

export interface LibraryScript {
  /** It assigns to the runtime variable. */
  code: string;
  /** Whether it loads one of Node's modules with `require`. */
  needsRequire: boolean;
}

const DEFINE_REQUIRE =
  'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);\n';

/** An ES module has no `require`, which esbuild's `__require` helper looks for. */
function usesRequire(body: string): boolean {
  return body.includes("var __require =");
}

/** Starts the runtime before any of the author's code runs, since loading that code can fail too. */
export function headerFor(body: string, library: LibraryScript, settings: ProcessSettings): string {
  return [
    `${BANNER}\n`,
    library.needsRequire || usesRequire(body) ? DEFINE_REQUIRE : "",
    "// What this hook uses of codex-kit, minified. The hook's own code follows the call of start.\n",
    `var ${RUNTIME_VARIABLE};\n`,
    library.code,
    `${RUNTIME_VARIABLE}.start(${JSON.stringify(settings)});\n\n`,
  ].join("");
}

/** A library's script as a module of its own, which many bodies can share while they are evaluated. */
export function libraryModule({ code }: LibraryScript): string {
  return `${DEFINE_REQUIRE}var ${RUNTIME_VARIABLE};\n${code}\nexport default ${RUNTIME_VARIABLE};\n`;
}

/** The header of a body that is only being evaluated. It is always one line, and starts nothing. */
export function evaluationHeader(body: string, libraryFile: string): string {
  const importLibrary = `import ${RUNTIME_VARIABLE} from ${JSON.stringify(`./${libraryFile}`)};`;
  return importLibrary + (usesRequire(body) ? DEFINE_REQUIRE : "\n");
}

/** How far a text that is put before a body moves the body's lines. */
export function lineCount(text: string): number {
  return text.split("\n").length - 1;
}
