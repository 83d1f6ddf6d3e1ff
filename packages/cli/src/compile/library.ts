// Our own packages are most of a bundle, and Node parses them at every call. So the parts that a hook
// uses are minified, together with the runtime, into a script for the bundle's header. In the body,
// each of their entry points is a stub that takes its exports from that script. Hooks that use the
// same parts share one script, which is bundled once and loaded once.

import type { Message, Plugin } from "esbuild";
import { withSlashes } from "../files.js";
import { groupBy } from "../group-by.js";
import { ENTRY_NAMESPACE } from "./banner.js";
import { type Entry, runEsbuild } from "./esbuild.js";
import { type LibraryScript, RUNTIME_VARIABLE } from "./header.js";

/** A project that lacks one of these packages gets the compiler's own copy of it. */
export const OUR_PACKAGES = /^@codex-kit\/(analysis|hooks|guards|protocol)(\/|$)/;

/** A bundle calls `start` and `serve` of this module. */
const RUNTIME_MODULE = "@codex-kit/hooks/internal";
/** A call that `stubFor` wrote. The groups are the entry point and the export. */
const STUB_CALL = new RegExp(String.raw`${RUNTIME_VARIABLE}\.take\("([^"\n]+)", "([\w$]+)"\)`, "g");

/** The exports that a hook uses of one entry point. */
export interface LibraryImport {
  /** The entry point's name, which is the same on every machine. */
  name: string;
  file: string;
  exports: string[];
}

/** All that decides what a hook's script holds. */
export interface LibraryUse {
  /** The folder from which the project's runtime is found. */
  root: string;
  imports: LibraryImport[];
  isPinned: boolean;
}

/** Makes the stubs and the scripts of one build. */
export class Library {
  readonly #exportsByFile = new Map<string, Promise<string[]>>();
  /** Only the last batch's scripts are kept, so that memory does not grow with the hooks. */
  #lastScripts = new Map<string, LibraryScript>();

  /** The module that stands for an entry point. esbuild drops the exports that a hook leaves unused. */
  async stubFor(name: string, file: string, root: string): Promise<string> {
    const lines = (await this.#exportsOf(file, root)).map((exported) => {
      const call = `${RUNTIME_VARIABLE}.take(${JSON.stringify(name)}, "${exported}")`;
      return `export const ${exported} = /* @__PURE__ */ ${call};`;
    });
    // With no export at all, esbuild would take it for CommonJS and accept an import of any name.
    return [...lines, "export {};"].join("\n");
  }

  /**
   * What is left of the stubs in a body. Text of the author's that looks like a stub can at worst
   * add an export that the hook does not need.
   *
   * @param stubs - The file of each stub that went into this body, by its name.
   */
  async importsOf(
    body: string,
    stubs: Map<string, string>,
    root: string,
  ): Promise<LibraryImport[]> {
    const calls = [...body.matchAll(STUB_CALL)];
    const taken = new Set(calls.map(([, name, exported]) => `${name} ${exported}`));
    const imports: LibraryImport[] = [];
    for (const [name, file] of stubs) {
      const all = await this.#exportsOf(file, root);
      const exports = all.filter((exported) => taken.has(`${name} ${exported}`));
      if (exports.length > 0) imports.push({ name, file, exports });
    }
    return imports.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The script for each use. Uses that are alike get the same object. */
  async scriptsFor(uses: LibraryUse[]): Promise<LibraryScript[]> {
    const scripts = new Map<string, LibraryScript>();
    const missing = new Map<string, LibraryUse>();
    for (const use of uses) {
      const key = keyOf(use);
      const known = this.#lastScripts.get(key);
      if (known) scripts.set(key, known);
      else missing.set(key, use);
    }

    for (const [root, group] of groupBy([...missing.values()], (use) => use.root)) {
      const bundled = await bundleScripts(root, group);
      for (const [index, use] of group.entries()) {
        scripts.set(keyOf(use), bundled[index] as LibraryScript);
      }
    }
    this.#lastScripts = scripts;
    return uses.map((use) => scripts.get(keyOf(use)) as LibraryScript);
  }

  #exportsOf(file: string, root: string): Promise<string[]> {
    const exports = this.#exportsByFile.get(file) ?? listExports(file, root);
    this.#exportsByFile.set(file, exports);
    return exports;
  }
}

function keyOf({ root, imports, isPinned }: LibraryUse): string {
  return JSON.stringify([root, imports, isPinned]);
}

/** @param root - The project's folder, from which esbuild finds a manifest of Plug'n'Play. */
async function listExports(file: string, root: string): Promise<string[]> {
  const contents = `export * from ${JSON.stringify(file)};`;
  const { metafile } = await runEsbuild({
    root,
    entries: [{ name: "exports", contents, resolveDir: root }],
    settings: { format: "esm", minifyWhitespace: true },
    placeOf,
  });
  return metafile.outputs["0.mjs"]?.exports ?? [];
}

async function bundleScripts(root: string, uses: LibraryUse[]): Promise<LibraryScript[]> {
  const { files, metafile } = await runEsbuild({
    root,
    entries: uses.map(entryFor),
    settings: {
      format: "iife",
      minify: true,
      lineLimit: 120,
      // The script ends up inside an ES module.
      supported: { "import-meta": true },
      plugins: [runtimeFallback()],
    },
    placeOf,
  });
  return uses.map((_, index) => {
    const code = files.get(`${index}.mjs`) as string;
    const imports = metafile.outputs[`${index}.mjs`]?.imports ?? [];
    const importsDynamically = imports.some(({ kind }) => kind === "dynamic-import");
    return { code, needsRequire: imports.length > 0, importsDynamically };
  });
}

/**
 * The module from which a script is bundled. It names files by their absolute paths, and the script
 * is still the same on every machine, since esbuild ignores import paths when it picks short names.
 */
function entryFor({ root, imports, isPinned }: LibraryUse, index: number): Entry {
  const host = isPinned ? "servePinned as serve, startPinned as start" : "serve, start";
  const lines = [`import { ${host} } from "${RUNTIME_MODULE}";`];
  const table: string[] = [];
  for (const [position, { name, file, exports }] of imports.entries()) {
    lines.push(`import * as part${position} from ${JSON.stringify(withSlashes(file))};`);
    const fields = exports.map((exported) => `${exported}: part${position}.${exported}`);
    table.push(`${JSON.stringify(name)}: { ${fields.join(", ")} }`);
  }
  lines.push(
    `const parts = { ${table.join(", ")} };`,
    `${RUNTIME_VARIABLE} = { serve, start, take: (part, name) => parts[part][name] };`,
  );
  return { name: `library/${index}`, contents: lines.join("\n"), resolveDir: root };
}

/** Gives the compiler's runtime to a project that has none. */
function runtimeFallback(): Plugin {
  return {
    name: "codex-kit-runtime-fallback",
    setup(build) {
      const filter = new RegExp(`^${RUNTIME_MODULE}$`);
      build.onResolve(
        { filter, namespace: ENTRY_NAMESPACE },
        async ({ path, kind, resolveDir }) => {
          const inProject = await build.resolve(path, { kind, resolveDir });
          if (inProject.errors.length === 0) return inProject;
          return build.resolve(path, { kind, resolveDir: import.meta.dirname });
        },
      );
    },
  };
}

function placeOf({ location }: Message): string | undefined {
  return location ? `${location.file}:${location.line}:${location.column + 1}` : undefined;
}
