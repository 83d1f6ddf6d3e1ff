// A bundle is a header joined to what esbuild printed for the source. Neither part is ever edited.
import { Script } from "node:vm";
import {
  descriptionLine,
  type HookDescription,
  type ProcessSettings,
} from "@codex-kit/hooks/internal";
import { attempt } from "@codex-kit/protocol/internal";
import { BANNER } from "./banner.js";

/** The variable through which a bundle's body reaches the library in its header. */
export const RUNTIME_VARIABLE = "__codexKitRuntime";

export interface LibraryScript {
  /** It assigns to the runtime variable. */
  code: string;
  /** Whether it loads one of Node's modules with `require`. */
  needsRequire: boolean;
  importsDynamically: boolean;
}

/** The two parts of a bundle. */
export interface Linked {
  body: string;
  library: LibraryScript;
}

const DEFINE_REQUIRE =
  'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);\n';
/** The library requires nothing but Node's own modules. */
const DEFINE_LIBRARY_REQUIRE = "const require = process.getBuiltinModule;\n";

/** An older Node would fail inside the library, and print a line of minified code. */
const CHECK_NODE = `if (!process.getBuiltinModule) {
  console.error("This hook needs Node 20.19+ or 22.3+, but " + process.execPath + " is " + process.version + ".");
  process.exit(1);
}
`;

/** The last line of a header. */
const CALL_OF_START = new RegExp(String.raw`^${RUNTIME_VARIABLE}\.start\(.*\);$`, "m");

/** An ES module has no `require`, which esbuild's `__require` helper looks for. */
function usesRequire(body: string): boolean {
  return body.includes("var __require =");
}

/**
 * Starts the runtime before any of the author's code runs, since loading that code can fail too.
 *
 * @param description - It is given for a guard and for a pinned hook.
 */
export function headerFor(
  linked: Linked,
  settings: ProcessSettings,
  description?: Omit<HookDescription, "isScript">,
): string {
  const metaArgument = description && linked.body.includes("import.meta") ? ", import.meta" : "";
  return [
    `${BANNER}\n`,
    description ? descriptionLine({ ...description, isScript: isScript(linked) }) : "",
    CHECK_NODE,
    definitionOfRequire(linked),
    "// What this hook uses of codex-kit, minified. The hook's own code follows the call of start.\n",
    `var ${RUNTIME_VARIABLE};\n`,
    linked.library.code,
    `${RUNTIME_VARIABLE}.start(${JSON.stringify(settings)}${metaArgument});\n\n`,
  ].join("");
}

function definitionOfRequire({ body, library }: Linked): string {
  if (usesRequire(body)) return DEFINE_REQUIRE;
  return library.needsRequire ? DEFINE_LIBRARY_REQUIRE : "";
}

/** Whether the code does without `import`. It may use `await`, since it is run inside a function. */
function isScript({ body, library }: Linked): boolean {
  // A script compiles with `import()`, and then fails at it. A false alarm costs only the code cache.
  if (library.importsDynamically || usesRequire(body) || /\bimport\s*\(/.test(body)) return false;
  return attempt(() => new Script(`async () => {${library.code}\n${body}\n}`)) !== undefined;
}

/**
 * Takes a bundle apart again. The call of `start` counts as the body, since it holds the hook's own
 * settings. So does all of a bundle that has no such call.
 */
export function partsOf(bundle: string): { header: string; body: string } {
  const end = CALL_OF_START.exec(bundle)?.index ?? 0;
  return { header: bundle.slice(0, end), body: bundle.slice(end) };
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
