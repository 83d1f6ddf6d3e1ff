import { BANNER } from "../compile/banner.js";
import { DependencyNames } from "../compile/dependency-names.js";
import { runEsbuild } from "../compile/esbuild.js";
import { PackageIndex } from "../compile/packages.js";
import { resolverPlugin } from "../compile/resolver.js";

const ENTRY_CODE = `import { runServer } from "@codex-kit/hooks/internal";
runServer(import.meta.filename);`;

/**
 * The text of the server's file. It comes from the compiler's own copy of our packages, since the
 * compiler writes the entries that it must understand. Codex does not review the server, so it is
 * left unminified for people to read.
 */
export async function bundleServer(): Promise<string> {
  const ownFolder = import.meta.dirname;
  // Under Plug'n'Play the compiler lies in an archive, and only the project's folder leads esbuild
  // to the manifest that says where its packages are.
  const root = process.cwd();
  const packages = new PackageIndex();
  const names = new DependencyNames(ownFolder, packages);
  const { files } = await runEsbuild({
    root,
    entries: [{ name: "serve/resident-hooks", contents: ENTRY_CODE, resolveDir: ownFolder }],
    settings: { format: "esm", plugins: [resolverPlugin({ root, names, packages, loaders: {} })] },
    placeOf: () => undefined,
  });
  // An output file is named after the index of its entry.
  return `${BANNER}\n${files.get("0.mjs")}`;
}
