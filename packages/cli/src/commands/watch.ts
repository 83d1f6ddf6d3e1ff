import { setTimeout as sleep } from "node:timers/promises";
import { type BuildContext, context } from "esbuild";
import { type Bundled, esbuildOptions } from "../compile/bundler.js";
import { findSources, isCode } from "../compile/sources.js";
import { isSystemError, UserError } from "../errors.js";
import { print, printError } from "../terminal.js";
import { type BuildOptions, buildSources, prepareBuild } from "./build.js";

const GLOB_INTERVAL_MS = 500;

/** esbuild watches all that the sources import, or fail to. Only the glob is ours to poll. */
export async function watch(options: BuildOptions): Promise<never> {
  let watcher: BuildContext | undefined;
  let watched: string | undefined;
  for (;;) {
    const found = await findSources(options.input, options.cwd).catch((error: Error) => error);
    if (String(found) !== watched) {
      watched = String(found);
      await watcher?.dispose();
      watcher = undefined;
      if (found instanceof Error) await surviving(Promise.reject(found));
      else watcher = await watchSources(found, options);
    }
    await sleep(GLOB_INTERVAL_MS);
  }
}

async function watchSources(sources: string[], options: BuildOptions): Promise<BuildContext> {
  const settings = esbuildOptions(sources.filter(isCode), prepareBuild(options).compileOptions);
  settings.plugins?.push({
    name: "install",
    setup: ({ onEnd }) =>
      onEnd((result) => surviving(buildSources(sources, options, result as Bundled))),
  });
  const watcher = await context(settings);
  await watcher.watch();
  return watcher;
}

async function surviving(building: Promise<void>): Promise<void> {
  await building.catch((error) =>
    printError(error instanceof UserError || isSystemError(error) ? error.message : error.stack),
  );
  print("Watching for changes.");
}
