import { readFileSync, realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import type {
  Loader,
  OnLoadArgs,
  OnLoadResult,
  OnResolveArgs,
  OnResolveResult,
  Plugin,
  PluginBuild,
  ResolveResult,
} from "esbuild";
import { isFile, plainText } from "../files.js";
import { type DependencyNames, PACKAGE_NAMESPACE } from "./dependency-names.js";
import { type Library, OUR_PACKAGES } from "./library.js";
import { rangeFault } from "./package-range.js";
import type { PackageIndex } from "./packages.js";

/** The esbuild namespace of the stubs that stand for our own packages. */
export const LIBRARY_NAMESPACE = "library";

/** Marks our own calls of `build.resolve`, which would otherwise come back to this plugin. */
const OWN_REQUEST = Symbol("own request");

export interface ResolverOptions {
  /** The folder of the project whose sources are bundled. */
  root: string;
  names: DependencyNames;
  packages: PackageIndex;
  /** With none, our own packages are bundled like any other dependency. */
  library?: Library;
  loaders: Record<string, Loader>;
  /** Hears of each file before it is read. */
  onInput?: (path: string) => void;
}

type Resolution = Pick<ResolveResult, "path" | "sideEffects" | "suffix">;

/**
 * Makes a bundle independent of the machine that builds it. Dependencies get stable names, and
 * imported text gets the same line endings whatever git checked out.
 */
export function resolverPlugin(options: ResolverOptions): Plugin {
  return {
    name: "codex-kit-resolver",
    setup(build) {
      const results = new Map<string, Promise<OnResolveResult | undefined>>();
      build.onResolve({ filter: /./ }, (request) => {
        if (request.pluginData === OWN_REQUEST || isBuiltin(request.path)) return undefined;
        const key = [request.kind, request.resolveDir, request.path].join("\0");
        if (!results.has(key)) results.set(key, resolveImport(build, request, options));
        return results.get(key);
      });
      build.onLoad({ filter: /./, namespace: PACKAGE_NAMESPACE }, (request) =>
        loadDependency(request, options),
      );
      build.onLoad({ filter: /./, namespace: LIBRARY_NAMESPACE }, async ({ path }) => {
        const file = options.names.fileNamed(path) as string;
        return { contents: await options.library?.stubFor(path, file, options.root) };
      });
      build.onLoad({ filter: /./, namespace: "file" }, (request) => {
        if (!isText(request, options.loaders)) return undefined;
        return loadText(request.path);
      });
    },
  };
}

/** Returning undefined leaves an import to esbuild, which also words the error if it is missing. */
async function resolveImport(
  build: PluginBuild,
  request: OnResolveArgs,
  { names, packages, library, onInput }: ResolverOptions,
): Promise<OnResolveResult | undefined> {
  const inProject =
    resolveWithinDependency(request, packages) ??
    (await askEsbuild(build, request, request.resolveDir));
  let found = inProject;
  if (!found && OUR_PACKAGES.test(request.path)) {
    found = await askEsbuild(build, request, import.meta.dirname);
  }
  if (!found) return undefined;

  const owner = OUR_PACKAGES.test(request.path) && packages.ownerOf(dirname(found.path));
  const fault = owner && rangeFault(owner);
  if (fault) return { errors: [{ text: fault }] };

  onInput?.(found.path);
  const name = names.nameOf(found.path);
  if (name === undefined) return inProject ? undefined : found;
  if (library && OUR_PACKAGES.test(request.path) && found.path.endsWith(".js")) {
    return { path: name, namespace: LIBRARY_NAMESPACE, sideEffects: false };
  }
  return { ...found, path: name, namespace: PACKAGE_NAMESPACE };
}

/**
 * Most imports are from one file of a package to another, by its exact name. Asking esbuild about
 * each of them would take much of a small build's time.
 */
function resolveWithinDependency(
  { namespace, path, resolveDir }: OnResolveArgs,
  packages: PackageIndex,
): Resolution | undefined {
  if (namespace !== PACKAGE_NAMESPACE || !/^\.\.?\//.test(path)) return undefined;
  const written = resolve(resolveDir, path);
  if (!isFile(written)) return undefined;

  const file = realpathSync.native(written);
  const sideEffects = packages.nearestManifest(dirname(file))?.sideEffects ?? true;
  // A list of globs is for esbuild to match.
  if (typeof sideEffects !== "boolean") return undefined;
  return { path: file, sideEffects, suffix: "" };
}

async function askEsbuild(
  build: PluginBuild,
  { path, kind }: OnResolveArgs,
  resolveDir: string,
): Promise<Resolution | undefined> {
  const result = await build.resolve(path, { kind, resolveDir, pluginData: OWN_REQUEST });
  if (result.errors.length > 0 || result.external || result.namespace !== "file") return undefined;
  return { path: result.path, sideEffects: result.sideEffects, suffix: result.suffix };
}

function loadDependency(request: OnLoadArgs, { names, loaders }: ResolverOptions): OnLoadResult {
  const file = names.fileNamed(request.path) as string;
  if (isText(request, loaders)) return loadText(file);
  return { contents: readFileSync(file), loader: "default", resolveDir: dirname(file) };
}

function isText({ path, with: attributes }: OnLoadArgs, loaders: Record<string, Loader>): boolean {
  if (attributes.type !== undefined) return attributes.type === "text";
  // As in esbuild, the longest extension decides.
  const extensions = Object.keys(loaders).filter((extension) => path.endsWith(extension));
  const [longest] = extensions.sort((a, b) => b.length - a.length);
  return longest !== undefined && loaders[longest] === "text";
}

/** CRLF becomes LF, as it does in a template literal. */
function loadText(file: string): OnLoadResult {
  return { contents: plainText(readFileSync(file, "utf8")), loader: "text" };
}
