// esbuild obeys the nearest manifest of Yarn's Plug'n'Play above its working folder. That is wrong
// for a project that lies within such a repository but has its own install in node_modules: the
// manifest knows none of its packages, and forbids them all.
import { existsSync } from "node:fs";
import { join, parse } from "node:path";
import { ancestors, isInside } from "@codex-kit/protocol/internal";
import { context, type Plugin, type PluginBuild } from "esbuild";
import { findUp } from "../files.js";
import { isInNodeModules } from "./packages.js";

const PNP_MANIFEST = ".pnp.cjs";
const OUR_INSTALL = "node_modules/@codex-kit";
/** An import that names a package, and not a path. */
const BARE_IMPORT = /^[^./]/;

/** The plugins that a build in this folder needs in order to find its own packages. */
export function plugAndPlayPlugins(root: string): Plugin[] {
  const pnpFolder = findUp(root, PNP_MANIFEST);
  if (!pnpFolder) return [];
  // Tools leave caches in a node_modules even under Plug'n'Play, so that alone shows no install.
  const hasOwnInstall = ancestors(root).some(
    (folder) => isInside(folder, pnpFolder) && existsSync(join(folder, OUR_INSTALL)),
  );
  return hasOwnInstall ? [nodeModulesPlugin(root)] : [];
}

/** Resolves packages with a second esbuild, whose working folder has no manifest above it. */
function nodeModulesPlugin(root: string): Plugin {
  return {
    name: "codex-kit-node-modules",
    async setup(build) {
      let plainBuild: PluginBuild;
      function setup(given: PluginBuild): void {
        plainBuild = given;
      }
      const plainContext = await context({
        absWorkingDir: parse(root).root,
        bundle: true,
        platform: "node",
        logLevel: "silent",
        plugins: [{ name: "codex-kit-plain", setup }],
      });
      build.onDispose(() => plainContext.dispose());
      build.onResolve({ filter: BARE_IMPORT }, async ({ path, kind, resolveDir }) => {
        const result = await plainBuild.resolve(path, { kind, resolveDir });
        if (result.errors.length > 0 || result.external) return undefined;
        // An alias for one of the author's files is left to esbuild, which then reads its tsconfig.json.
        const isOwnFile = isInside(result.path, root) && !isInNodeModules(result.path);
        return isOwnFile ? undefined : result;
      });
    },
  };
}
