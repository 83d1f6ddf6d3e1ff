import { realpathSync } from "node:fs";
import { SourceMap, type SourceOrigin } from "node:module";
import { basename, resolve } from "node:path";
import type { HookSettings } from "@codex-kit/hooks";
import { GUARD_TIMEOUT, type ProcessSettings } from "@codex-kit/hooks/runtime";
import { HOOK_EVENTS, type HookEventName } from "@codex-kit/protocol";
import { type BuildFailure, build, type Message } from "esbuild";
import { checkConfig } from "../diagnostics/check-config.js";
import { type Diagnostic, diagnostic, throwOnErrors } from "../diagnostics/diagnostic.js";
import { UserError } from "../errors.js";
import { shortPath } from "../terminal.js";
import {
  type Bundled,
  type BundleOptions,
  esbuildOptions,
  placeOf,
  SETTINGS_PLACEHOLDER,
} from "./bundler.js";
import { libraryCompactor } from "./compact.js";
import { type Evaluation, Evaluator } from "./evaluate.js";
import { ModuleNames } from "./module-names.js";
import { normaliseCode, normaliseMap } from "./normalise.js";
import { isCode } from "./sources.js";

export interface CompileOptions extends BundleOptions {
  /** Where the bundles will lie. Source maps name files from there. */
  bundleFolder: string;
}

export interface CompiledHook {
  source: string;
  event: HookEventName;
  settings: HookSettings;
  code: string;
  map?: string;
  /** The author's own files that went into it. */
  inputs: string[];
}

export interface Compilation {
  hooks: CompiledHook[];
  /** Matched files that export no hook. */
  others: string[];
  warnings: Diagnostic[];
}

type Draft = Omit<CompiledHook, "event" | "settings">;

/** Turns sources into bundles and their configs, in memory. A watcher passes what esbuild has `bundled` already. */
export async function compile(
  matched: string[],
  options: CompileOptions,
  bundled?: Bundled,
): Promise<Compilation> {
  const { cwd } = options;
  const sources = matched.filter(isCode);
  const evaluator = new Evaluator(cwd);
  try {
    const result = bundled ?? (await bundle(sources, options));
    if (result.errors.length > 0) throw bundlerError(result.errors, cwd);
    const whole = draftsOf(sources, result, options);
    // The other process loads the bundles while this one compacts them.
    const compact = libraryCompactor();
    const [evaluations, drafts] = await Promise.all([
      evaluator.evaluate(whole.map(({ code }) => code)),
      Promise.all(whole.map(async (draft) => ({ ...draft, ...(await compact(draft)) }))),
    ]);
    const faults = evaluations.flatMap(({ error }, index) =>
      error ? loadFault(whole[index] as Draft, error, options) : [],
    );
    if (faults.length > 0) throw new UserError(faults.join("\n"));

    const found = drafts.flatMap((draft, index) => {
      const config = evaluations[index]?.config;
      return config ? [{ draft, config }] : [];
    });
    const hookSources = new Set(found.map(({ draft }) => draft.source));
    const others = matched.filter((source) => !hookSources.has(source));
    if (found.length === 0) throw noHookError(others, cwd);
    const checks = await Promise.all(
      found.map(({ draft, config }) => checkConfig(config, shortPath(draft.source, cwd))),
    );
    const warnings = [
      ...throwOnErrors(checks.flat()),
      ...others.map((source) => diagnostic("no-hook", shortPath(source, cwd), {})),
      ...bundlerWarnings(result.warnings, cwd),
    ];
    return { hooks: found.map(({ draft, config }) => finish(draft, config)), others, warnings };
  } finally {
    evaluator.stop();
  }
}

function bundle(sources: string[], options: CompileOptions): Promise<Bundled> {
  return build(esbuildOptions(sources, options)).catch((error: BuildFailure) => {
    throw error.errors ? bundlerError(error.errors, options.cwd) : error;
  });
}

function draftsOf(
  sources: string[],
  { outputFiles, metafile }: Bundled,
  options: CompileOptions,
): Draft[] {
  const { cwd, bundleFolder } = options;
  const names = new ModuleNames(cwd);
  const texts = new Map(outputFiles.map((file) => [basename(file.path), file]));
  const asset = [...texts.keys()].find((name) => !/^\d+\.mjs(\.map)?$/.test(name));
  if (asset)
    throw new UserError(
      `A bundle must stand alone, but an import needs the file ${asset}. Use --loader .EXT=text.`,
    );
  return sources.map((source, index) => {
    const realSource = realpathSync(source);
    const printed = Object.keys(metafile.outputs[`${index}.mjs`]?.inputs ?? {});
    const modules = printed.map((path) => names.describe(path, realSource));
    const map = texts.get(`${index}.mjs.map`)?.text;
    return {
      source,
      code: normaliseCode(texts.get(`${index}.mjs`)?.text ?? "", modules, cwd),
      map: map && normaliseMap(map, modules, cwd, bundleFolder),
      inputs: [...new Set([realSource, ...modules.flatMap(({ ownPath }) => ownPath ?? [])])].sort(),
    };
  });
}

/** The config has passed its checks. */
function finish(draft: Draft, config: Record<string, unknown>): CompiledHook {
  const { hookEventName: event, ...given } = config as unknown as HookSettings & {
    hookEventName: HookEventName;
  };
  const settings = {
    ...given,
    timeout: given.timeout ?? (given.unexpectedError === "block" ? GUARD_TIMEOUT : undefined),
  };
  const known: ProcessSettings = {
    name: basename(draft.source),
    hookEventName: event,
    unexpectedError: settings.unexpectedError,
    timeout: effectiveTimeout(event, settings),
  };
  return {
    ...draft,
    event,
    settings,
    code: draft.code.replace(SETTINGS_PLACEHOLDER, () => JSON.stringify(known)),
  };
}

/** Milliseconds until Codex gives up on the hook. */
export function effectiveTimeout(event: HookEventName, { timeout }: HookSettings): number {
  return (
    Math.ceil((timeout ?? (HOOK_EVENTS[event].maxTimeoutSeconds ? 1000 : 600_000)) / 1000) * 1000
  );
}

function bundlerError(errors: Message[], cwd: string): UserError {
  return new UserError(
    errors.map((error) => [placeOf(error, cwd) ?? [], error.text].flat().join(": ")).join("\n"),
  );
}

function bundlerWarnings(warnings: Message[], cwd: string): Diagnostic[] {
  return warnings.flatMap((warning) => {
    const place = placeOf(warning, cwd);
    return place ? diagnostic("bundler-warning", place, { text: warning.text }) : [];
  });
}

function noHookError(others: string[], cwd: string): UserError {
  const names = others.map((source) => shortPath(source, cwd)).join(", ");
  return new UserError(
    `No hook was found in ${names}. A file's default export is its hook: export default preToolUseHook(…).`,
  );
}

function loadFault(
  { source, map }: Draft,
  error: NonNullable<Evaluation["error"]>,
  options: CompileOptions,
): string {
  const sourceMap = map && new SourceMap(JSON.parse(map));
  const places = [...(error.stack ?? "").matchAll(/\/\d+\.mjs:(\d+):(\d+)/g)].flatMap(
    ([, line, column]) => {
      const at: Partial<SourceOrigin> = sourceMap
        ? sourceMap.findOrigin(Number(line), Number(column))
        : {};
      if (!at.fileName || /^(package|codex-kit):/.test(at.fileName)) return [];
      return `${shortPath(resolve(options.bundleFolder, decodeURIComponent(at.fileName)), options.cwd)}:${at.lineNumber}`;
    },
  );
  const name = shortPath(source, options.cwd);
  const place = places[0] ?? name;
  return `${place}: importing ${place.startsWith(name) ? "it" : name} failed. ${error.message}`;
}
