import { basename } from "node:path";
import {
  type BuildFailure,
  type BuildOptions,
  build,
  type Message,
  type Metafile,
  type Plugin,
} from "esbuild";
import { UserError } from "../errors.js";
import { ENTRY_NAMESPACE } from "./banner.js";
import { plugAndPlayPlugins } from "./plug-and-play.js";

/** A failure to read or to link the sources. */
export class BundlerError extends UserError {}

/** A module that we write, and from which esbuild starts a bundle. */
export interface Entry {
  /** Its path, in our namespace. */
  name: string;
  contents: string;
  resolveDir: string;
}

export interface EsbuildJob {
  /** esbuild prints paths from this folder, and makes variable names from them. */
  root: string;
  entries: Entry[];
  settings: BuildOptions;
  /** The `file:line:column` of a message, if it has one that a user can open. */
  placeOf(message: Message): string | undefined;
}

export interface EsbuildOutput {
  /** The text of each output, by its name. Entry N becomes `N.mjs`. */
  files: Map<string, string>;
  metafile: Metafile;
  warnings: Message[];
}

/** Bundles some entries for Node in one pass, in memory. No entry's output depends on the others. */
export async function runEsbuild(job: EsbuildJob): Promise<EsbuildOutput> {
  const { root, entries, settings } = job;
  const result = await build({
    ...settings,
    entryPoints: entries.map((_, index) => ({
      in: `${ENTRY_NAMESPACE}:${index}`,
      out: String(index),
    })),
    absWorkingDir: root,
    outbase: root,
    outdir: root,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    target: "node20.19",
    logLevel: "silent",
    plugins: [entryPlugin(entries), ...(settings.plugins ?? []), ...plugAndPlayPlugins(root)],
  }).catch((failure: BuildFailure) => {
    if (!failure.errors) throw failure;
    const lines = failure.errors.map((error) => {
      const place = job.placeOf(error);
      return place ? `${place}: ${error.text}` : error.text;
    });
    throw new BundlerError(lines.join("\n"));
  });

  const files = new Map(result.outputFiles.map((file) => [basename(file.path), file.text]));
  return { files, metafile: result.metafile, warnings: result.warnings };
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
