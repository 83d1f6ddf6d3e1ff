import { basename, dirname, resolve } from "node:path";
import {
  type BuildFailure,
  type BuildOptions,
  build,
  type Loader,
  type Message,
  type Metafile,
  type Plugin,
} from "esbuild";
import { type Diagnostic, diagnostic } from "../diagnostics/diagnostic.js";
import { UserError } from "../errors.js";
import { portablePath, realPathOf } from "../files.js";
import { shortPath } from "../terminal.js";
import { ENTRY_NAMESPACE } from "./banner.js";
import { DependencyNames, PACKAGE_NAMESPACE } from "./dependency-names.js";
import { RUNTIME_VARIABLE } from "./header.js";
import { isInNodeModules, PackageIndex, projectRootOf } from "./packages.js";
import { resolverPlugin } from "./resolver.js";

export interface BundleOptions {
  cwd: string;
  loaders: Record<string, Loader>;
  sourcemap: boolean;
  /** Hears of each file that goes into a bundle, before the file is read. */
  onInput?: (path: string) => void;
}

/** A source and all that it imports, as esbuild printed them. The runtime is not part of it. */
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
  /** The real paths of the author's own files that went into it. */
  inputs: string[];
  warnings: Diagnostic[];
}

/** A failure to read or to link the sources. */
export class BundlerError extends UserError {}

interface Entry {
  /** The path of the entry module, in our namespace. */
  name: string;
  contents: string;
  resolveDir: string;
}

interface Output {
  files: Map<string, string>;
  metafile: Metafile;
  warnings: Diagnostic[];
  /** Whether it holds two copies of one version of a package. */
  hasCopies: boolean;
}

/** Runs esbuild for one build. */
export class Bundler {
  readonly #options: BundleOptions;
  readonly #packages = new PackageIndex();
  readonly #roots = new Map<string, string>();
  readonly #runtimes = new Map<string, Promise<string>>();

  constructor(options: BundleOptions) {
    this.#options = options;
  }

  /** Sources with the same root share one pass, so that a module of them all is parsed once. */
  async bundle(sources: string[]): Promise<BundledSource[]> {
    const byRoot = new Map<string, string[]>();
    for (const source of sources) {
      const root = this.#rootOf(source);
      byRoot.set(root, [...(byRoot.get(root) ?? []), source]);
    }
    const groups = [...byRoot].map(([root, group]) => this.#bundleGroup(root, group));
    const bundled = (await Promise.all(groups)).flat();
    return bundled.sort((a, b) => sources.indexOf(a.source) - sources.indexOf(b.source));
  }

  /**
   * The runtime of the `@codex-kit/hooks` that this source's project has, as a minified script.
   * It is the same for all of a project's hooks, so it is bundled once and never evaluated.
   */
  runtimeFor(source: string): Promise<string> {
    const root = this.#rootOf(source);
    const runtime = this.#runtimes.get(root) ?? this.#bundleRuntime(root);
    this.#runtimes.set(root, runtime);
    return runtime;
  }

  #rootOf(source: string): string {
    const folder = dirname(realPathOf(source));
    const root = this.#roots.get(folder) ?? projectRootOf(folder);
    this.#roots.set(folder, root);
    return root;
  }

  async #bundleRuntime(root: string): Promise<string> {
    // `start` and `serve` are the contract between every compiler and every runtime.
    const contents = `import { serve, start } from "@codex-kit/hooks/runtime";
      ${RUNTIME_VARIABLE} = { serve, start };`;
    const { files } = await this.#run(root, [{ name: "runtime", contents, resolveDir: root }], {
      format: "iife",
      minify: true,
      lineLimit: 120,
    });
    return files.get("0.mjs") as string;
  }

  async #bundleGroup(root: string, sources: string[]): Promise<BundledSource[]> {
    const entries = sources.map((source) => entryFor(source, root));
    const output = await this.#run(root, entries, {
      format: "esm",
      sourcemap: this.#options.sourcemap && "external",
    });

    // The number in a copy's name must not depend on what other sources import.
    if (output.hasCopies && sources.length > 1) {
      const alone: BundledSource[] = [];
      for (const source of sources) alone.push(...(await this.#bundleGroup(root, [source])));
      return alone;
    }

    return sources.map((source, index) => {
      const modules = output.metafile.outputs[`${index}.mjs`]?.inputs ?? {};
      return {
        source,
        root,
        body: output.files.get(`${index}.mjs`) as string,
        map: output.files.get(`${index}.mjs.map`),
        modules,
        imports: output.metafile.inputs,
        inputs: ownFiles(source, root, Object.keys(modules)),
        warnings: index === 0 ? output.warnings : [],
      };
    });
  }

  /** Entry N becomes the file `N.mjs`, in memory. */
  async #run(root: string, entries: Entry[], settings: BuildOptions): Promise<Output> {
    const names = new DependencyNames(root, this.#packages);
    const output = await this.#pass(root, entries, settings, names);
    if (!output.hasCopies || entries.length > 1) return output;
    names.sortCopies();
    return this.#pass(root, entries, settings, names);
  }

  async #pass(
    root: string,
    entries: Entry[],
    settings: BuildOptions,
    names: DependencyNames,
  ): Promise<Output> {
    const { cwd, onInput } = this.#options;
    const loaders: Record<string, Loader> = {
      ".md": "text",
      ".txt": "text",
      ...this.#options.loaders,
    };
    const placeOf = (message: Message): string | undefined => place(message, root, names, cwd);

    const result = await build({
      ...settings,
      entryPoints: entries.map((_, index) => ({
        in: `${ENTRY_NAMESPACE}:${index}`,
        out: String(index),
      })),
      // esbuild prints paths from its working folder, and makes variable names from `outbase`.
      absWorkingDir: root,
      outbase: root,
      outdir: root,
      outExtension: { ".js": ".mjs" },
      bundle: true,
      write: false,
      metafile: true,
      platform: "node",
      target: "node20.19",
      loader: loaders,
      sourcesContent: false,
      define: { __dirname: "import.meta.dirname", __filename: "import.meta.filename" },
      logLevel: "silent",
      plugins: [
        entryPlugin(entries),
        resolverPlugin({ names, packages: this.#packages, loaders, onInput }),
      ],
    }).catch((failure: BuildFailure) => {
      if (!failure.errors) throw failure;
      const lines = failure.errors.map((error) => [placeOf(error), error.text]);
      throw new BundlerError(lines.map((parts) => parts.filter(Boolean).join(": ")).join("\n"));
    });

    const files = new Map(result.outputFiles.map((file) => [basename(file.path), file.text]));
    refuseAssets([...files.keys()]);
    const warnings = result.warnings.flatMap((warning) => {
      const at = placeOf(warning);
      if (!at || isInNodeModules(at)) return [];
      return diagnostic("bundler-warning", at, { text: warning.text });
    });
    return { files, metafile: result.metafile, warnings, hasCopies: names.hasCopies };
  }
}

function entryFor(source: string, root: string): Entry {
  const file = realPathOf(source);
  const contents = `import * as source from ${JSON.stringify(`./${basename(file)}`)};
    ${RUNTIME_VARIABLE}.serve(source.default);`;
  return { name: `serve/${portablePath(root, file)}`, contents, resolveDir: dirname(file) };
}

function entryPlugin(entries: Entry[]): Plugin {
  return {
    name: "codex-kit-entries",
    setup(build) {
      build.onResolve({ filter: new RegExp(`^${ENTRY_NAMESPACE}:\\d+$`) }, ({ path }) => {
        const entry = entries[Number(path.split(":")[1])];
        return { namespace: ENTRY_NAMESPACE, path: entry?.name, pluginData: entry };
      });
      build.onLoad({ filter: /./, namespace: ENTRY_NAMESPACE }, ({ pluginData }) => {
        const { contents, resolveDir }: Entry = pluginData;
        return { contents, resolveDir };
      });
    },
  };
}

/** Whether esbuild's name for a module is a path, and not a name that one of our plugins gave. */
export function isOwnModule(module: string): boolean {
  return ![ENTRY_NAMESPACE, PACKAGE_NAMESPACE].some((name) => module.startsWith(`${name}:`));
}

function ownFiles(source: string, root: string, modules: string[]): string[] {
  const files = modules.filter(isOwnModule).map((module) => resolve(root, module));
  return [...new Set([realPathOf(source), ...files])].sort();
}

function refuseAssets(outputs: string[]): void {
  const asset = outputs.find((name) => !/^\d+\.mjs(\.map)?$/.test(name));
  if (!asset) return;
  throw new BundlerError(
    `A bundle must stand alone, but an import needs the file ${asset}. Use --loader .EXT=text.`,
  );
}

/** `file:line:column`, or undefined for a message about our entry module or about no file. */
function place(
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
