// A bundle is a header joined to what esbuild printed for the source. Neither part is ever edited.
import type { ProcessSettings } from "@codex-kit/hooks/runtime";
import { BANNER } from "./banner.js";

/** The variable through which a bundle's body reaches the runtime in its header. */
export const RUNTIME_VARIABLE = "__codexKitRuntime";

const DEFINE_REQUIRE =
  'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);\n';

/** An ES module has no `require`, which esbuild's `__require` helper looks for. */
export function requireDefinitionFor(body: string): string {
  return body.includes("var __require =") ? DEFINE_REQUIRE : "";
}

/** Starts the runtime before any of the author's code runs, since loading that code can fail too. */
export function headerFor(body: string, runtime: string, settings: ProcessSettings): string {
  return [
    `${BANNER}\n`,
    requireDefinitionFor(runtime + body),
    "// The runtime of @codex-kit/hooks, minified. The hook's own code follows the call of start.\n",
    `var ${RUNTIME_VARIABLE};\n`,
    runtime,
    `${RUNTIME_VARIABLE}.start(${JSON.stringify(settings)});\n\n`,
  ].join("");
}

/** How far a text that is put before a body moves the body's lines. */
export function lineCount(text: string): number {
  return text.split("\n").length - 1;
}
