import { basename, dirname, resolve } from "node:path";
import type {
  BuildOptions,
  BuildResult,
  Loader,
  Message,
  Plugin,
  PluginBuild,
  ResolveResult,
} from "esbuild";
import { shortPath } from "../terminal.js";
import { BANNER } from "./banner.js";

/** Stands for the hook's settings, which are known only once the bundle has been evaluated. */
export const SETTINGS_PLACEHOLDER = "__CODEX_KIT_SETTINGS__";
/** Keeps a line free, so that defining `require` there later moves nothing in the source map. */
export const REQUIRE_PLACEHOLDER = "// require";
/** The namespace of the two modules that we put around each source. */
export const WRAPPER = "codex-kit";

export interface BundleOptions {
  cwd: string;
  loaders: Record<string, Loader>;
  sourcemap: boolean;
}

export type Bundled = BuildResult<{ write: false; metafile: true }>;

/** One pass for all sources, so that shared modules are parsed once. Source N becomes `N.mjs`, in memory. */
export function esbuildOptions(
  sources: string[],
  options: BundleOptions,
): BuildOptions & { write: false; metafile: true } {
  return {
    entryPoints: sources.map((_, index) => ({
      in: `${WRAPPER}:serve/${index}`,
      out: String(index),
    })),
    absWorkingDir: options.cwd,
    outdir: options.cwd,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    format: "esm",
    target: "node20.19",
    loader: { ".md": "text", ...options.loaders },
    sourcemap: options.sourcemap && "external",
    sourcesContent: false,
    banner: { js: `${BANNER}\n${REQUIRE_PLACEHOLDER}` },
    define: { __dirname: "import.meta.dirname", __filename: "import.meta.filename" },
    logLevel: "silent",
    plugins: [wrapperPlugin(sources)],
  };
}

function wrapperPlugin(sources: string[]): Plugin {
  const folders = [...new Set(sources.map((source) => dirname(source)))];
  const runtime = '"@codex-kit/hooks/runtime"';
  return {
    name: WRAPPER,
    setup(build) {
      build.onResolve({ filter: /^codex-kit:/ }, ({ path }) => ({
        namespace: WRAPPER,
        path: path.slice(WRAPPER.length + 1),
      }));
      build.onLoad({ filter: /./, namespace: WRAPPER }, ({ path }) => {
        const [part, index] = path.split("/");
        // The runtime starts in a module of its own, one for each folder, since imports run before any statement.
        if (part === "start") {
          return {
            contents: `import { start } from ${runtime}; start(${SETTINGS_PLACEHOLDER});`,
            resolveDir: folders[Number(index)],
          };
        }
        const source = sources[Number(index)] as string;
        const contents = `import "${WRAPPER}:start/${folders.indexOf(dirname(source))}"; import { serve } from ${runtime};
          import * as source from ${JSON.stringify(`./${basename(source)}`)}; serve(source.default);`;
        return { contents, resolveDir: dirname(source) };
      });
      fallBackToOwnPackages(build);
    },
  };
}

/** A project that has not installed our packages, or has no package.json at all, gets the compiler's copy. */
function fallBackToOwnPackages(build: PluginBuild): void {
  const known = new Map<string, Promise<ResolveResult | undefined>>();
  const find = async (path: string, folder: string): Promise<ResolveResult | undefined> => {
    const from = (resolveDir: string): Promise<ResolveResult> =>
      build.resolve(path, { resolveDir, kind: "import-statement", pluginData: known });
    if ((await from(folder)).errors.length === 0) return undefined;
    const own = await from(import.meta.dirname);
    return own.errors.length === 0 ? own : undefined;
  };
  build.onResolve(
    { filter: /^@codex-kit\/(hooks|protocol)(\/|$)/ },
    ({ path, resolveDir, pluginData }) => {
      if (pluginData === known) return undefined;
      const key = `${path} ${resolveDir}`;
      if (!known.has(key)) known.set(key, find(path, resolveDir));
      return known.get(key);
    },
  );
}

/** `file:line:column`, or undefined for a message about our wrapper or about no file. */
export function placeOf({ location }: Message, cwd: string): string | undefined {
  if (!location || location.file.startsWith(`${WRAPPER}:`)) return undefined;
  return `${shortPath(resolve(cwd, location.file), cwd)}:${location.line}:${location.column + 1}`;
}
