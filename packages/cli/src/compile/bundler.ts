import { basename, dirname, resolve } from "node:path";
import type { LesserEntry } from "@codex-kit/hooks/internal";
import { realPathOf } from "@codex-kit/protocol/internal";
import type { Loader, Message, Metafile } from "esbuild";
import { type Diagnostic, diagnostic } from "../diagnostics/diagnostic.js";
import { portablePath } from "../files.js";
import { groupBy } from "../group-by.js";
import { shortPath } from "../text/phrases.js";
import { ENTRY_NAMESPACE } from "./banner.js";
import { DependencyNames, PACKAGE_NAMESPACE } from "./dependency-names.js";
import { BundlerError, type Entry, type EsbuildOutput, runEsbuild } from "./esbuild.js";
import { RUNTIME_VARIABLE } from "./header.js";
import type { Library, LibraryImport } from "./library.js";
import { isInNodeModules, PackageIndex, projectRootOf } from "./packages.js";
import { LIBRARY_NAMESPACE, resolverPlugin } from "./resolver.js";

/** The names under which esbuild gives a bundle and its source map. */
const BUNDLE_OR_MAP = /^\d+\.mjs(\.map)?$/;

export interface BundleOptions {
  cwd: string;
  loaders: Record<string, Loader>;
  sourcemap: boolean;
  /** Hears of each file that goes into a bundle, before the file is read. */
  onInput?: (path: string) => void;
}

/** A source and all that it imports, as esbuild printed them. Our own packages are only stubs in it. */
export interface BundledSource {
  source: string;
  /** The folder that the paths in `map` and `modules` start from. */
  root: string;
  body: string;
  map?: string;
  /** The bytes that each module takes up in the body. */
  modules: Metafile["outputs"][string]["inputs"];
  /** What each module imports. */
  imports: Metafile["inputs"];
  /** What it uses of our own packages. */
  libraryImports: LibraryImport[];
  /** The real paths of the author's own files that went into it. */
  inputs: string[];
  warnings: Diagnostic[];
}

/** An entry module, and the source that it was written for. */
interface Job {
  source: string;
  entry: Entry;
}

/** Bundles the sources of one build. */
export class Bundler {
  readonly #options: BundleOptions;
  readonly #library: Library;
  readonly #packages = new PackageIndex();
  readonly #roots = new Map<string, string>();

  constructor(options: BundleOptions, library: Library) {
    this.#options = options;
    this.#library = library;
  }

  /** Sources with the same root share one pass, so that a module of them all is parsed once. */
  async bundle(sources: string[]): Promise<BundledSource[]> {
    const byRoot = groupBy(sources, (source) => this.#rootOf(source));
    const groups = [...byRoot].map(([root, group]) => {
      const jobs = group.map((source) => ({ source, entry: entryFor(source, root) }));
      return this.#bundleGroup(root, jobs);
    });
    const bundled = (await Promise.all(groups)).flat();
    return bundled.sort((a, b) => sources.indexOf(a.source) - sources.indexOf(b.source));
  }

  /** Bundles a guard's lesser entries, in their order. They hold nothing of its source. */
  bundleLesser(source: string, entries: LesserEntry[]): Promise<BundledSource[]> {
    const root = this.#rootOf(source);
    const jobs = entries.map((lesser) => ({ source, entry: lesserEntryFor(source, root, lesser) }));
    return this.#bundleGroup(root, jobs);
  }

  #rootOf(source: string): string {
    const folder = dirname(realPathOf(source));
    const root = this.#roots.get(folder) ?? projectRootOf(folder);
    this.#roots.set(folder, root);
    return root;
  }

  async #bundleGroup(root: string, jobs: Job[]): Promise<BundledSource[]> {
    const entries = jobs.map(({ entry }) => entry);
    const names = new DependencyNames(root, this.#packages);
    let output = await this.#run(root, entries, names);

    if (names.hasCopies && jobs.length > 1) {
      // The number in a copy's name must not depend on what other sources import.
      const alone: BundledSource[] = [];
      for (const job of jobs) alone.push(...(await this.#bundleGroup(root, [job])));
      return alone;
    }
    if (names.hasCopies) {
      names.sortCopies();
      output = await this.#run(root, entries, names);
    }

    const warnings = output.warnings.flatMap((warning) => {
      const place = placeOfMessage(warning, root, names, this.#options.cwd);
      if (!place || isInNodeModules(place)) return [];
      return diagnostic("bundler-warning", place, { text: warning.text });
    });
    const bundled: BundledSource[] = [];
    for (const [index, { source }] of jobs.entries()) {
      const body = output.files.get(`${index}.mjs`) as string;
      const modules = output.metafile.outputs[`${index}.mjs`]?.inputs ?? {};
      const stubs = stubsAmong(Object.keys(modules), names);
      bundled.push({
        source,
        root,
        body,
        map: output.files.get(`${index}.mjs.map`),
        modules,
        imports: output.metafile.inputs,
        libraryImports: await this.#library.importsOf(body, stubs, root),
        inputs: ownFiles(source, root, Object.keys(modules)),
        // The warnings are those of the whole pass, so only one source carries them.
        warnings: index === 0 ? warnings : [],
      });
    }
    return bundled;
  }

  async #run(root: string, entries: Entry[], names: DependencyNames): Promise<EsbuildOutput> {
    const { cwd, onInput, sourcemap } = this.#options;
    const loaders: Record<string, Loader> = {
      ".md": "text",
      ".txt": "text",
      ...this.#options.loaders,
    };
    const packages = this.#packages;
    const output = await runEsbuild({
      root,
      entries,
      settings: {
        format: "esm",
        loader: loaders,
        sourcemap: sourcemap && "external",
        sourcesContent: false,
        define: { __dirname: "import.meta.dirname", __filename: "import.meta.filename" },
        plugins: [
          resolverPlugin({ root, names, packages, library: this.#library, loaders, onInput }),
        ],
      },
      placeOf: (message) => placeOfMessage(message, root, names, cwd),
    });
    refuseAssets([...output.files.keys()]);
    return output;
  }
}

function entryFor(source: string, root: string): Entry {
  const file = realPathOf(source);
  const contents = `import * as source from ${JSON.stringify(`./${basename(file)}`)};
    ${RUNTIME_VARIABLE}.serve(source.default);`;
  return { name: `serve/${portablePath(root, file)}`, contents, resolveDir: dirname(file) };
}

function lesserEntryFor(source: string, root: string, lesser: LesserEntry): Entry {
  const { name, resolveDir } = entryFor(source, root);
  const contents = `import { ${lesser.builder} as build } from "@codex-kit/guards/internal";
    ${RUNTIME_VARIABLE}.serve(build(${JSON.stringify(lesser.settings)}));`;
  return { name: `${name}/${lesser.name}`, contents, resolveDir };
}

/** The file of each stub among these modules, by its name. */
function stubsAmong(modules: string[], names: DependencyNames): Map<string, string> {
  const prefix = `${LIBRARY_NAMESPACE}:`;
  const stubs = modules.filter((module) => module.startsWith(prefix));
  const stubNames = stubs.map((module) => module.slice(prefix.length));
  return new Map(stubNames.map((name) => [name, names.fileNamed(name) as string]));
}

/** Whether esbuild's name for a module is a path, and not a name that one of our plugins gave. */
export function isOwnModule(module: string): boolean {
  const namespaces = [ENTRY_NAMESPACE, LIBRARY_NAMESPACE, PACKAGE_NAMESPACE];
  return !namespaces.some((name) => module.startsWith(`${name}:`));
}

function ownFiles(source: string, root: string, modules: string[]): string[] {
  const files = modules.filter(isOwnModule).map((module) => resolve(root, module));
  return [...new Set([realPathOf(source), ...files])].sort();
}

function refuseAssets(outputs: string[]): void {
  const asset = outputs.find((name) => !BUNDLE_OR_MAP.test(name));
  if (!asset) return;
  throw new BundlerError(
    `A bundle must stand alone, but an import needs the file ${asset}. Use --loader .EXT=text.`,
  );
}

/** `file:line:column`, or undefined for a message about our entry module or about no file. */
function placeOfMessage(
  { location }: Message,
  root: string,
  names: DependencyNames,
  cwd: string,
): string | undefined {
  if (!location || location.file.startsWith(`${ENTRY_NAMESPACE}:`)) return undefined;
  const dependency = names.fileNamed(location.file.replace(`${PACKAGE_NAMESPACE}:`, ""));
  const file = dependency ?? resolve(root, location.file);
  return `${shortPath(file, cwd)}:${location.line}:${location.column + 1}`;
}
