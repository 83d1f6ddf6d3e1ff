import { basename } from "node:path";
import type { HookSettings } from "@codex-kit/hooks";
import { codexTimeout, configuredTimeout, type ProcessSettings } from "@codex-kit/hooks/internal";
import type { HookEventName } from "@codex-kit/protocol";
import { realPathOf } from "@codex-kit/protocol/internal";
import { checkConfig } from "../diagnostics/check-config.js";
import { type Diagnostic, diagnostic, isError, throwOnErrors } from "../diagnostics/diagnostic.js";
import { UserError } from "../errors.js";
import { shortPath } from "../text/phrases.js";
import { type BundledSource, type BundleOptions, Bundler } from "./bundler.js";
import { checkSize } from "./check-bundle.js";
import {
  bodyFrames,
  type Evaluation,
  Evaluator,
  type Linked,
  type LoadError,
} from "./evaluator.js";
import { headerFor, type LibraryScript, lineCount } from "./header.js";
import { Library } from "./library.js";
import { finalMap, originalPosition } from "./source-map.js";
import { isCode } from "./sources.js";
import type { TextStore } from "./text-store.js";
import { readsUnnamedVariables } from "./variables.js";

// Sources are compiled in batches, so that memory does not grow with their number. The first batch
// shows how large their bundles are, and each later one is sized to hold about this much code.
const FIRST_BATCH_SIZE = 16;
const MAX_BATCH_SIZE = 128;
const BATCH_CHARACTERS = 3_000_000;

export interface CompileOptions extends BundleOptions {
  /** Where the bundles will lie. Source maps name files from there. */
  bundleFolder: string;
  /** Holds the bundles' text. Without it, they are all held in memory. */
  store?: TextStore;
}

export interface CompiledHook {
  source: string;
  event: HookEventName;
  settings: HookSettings;
  readonly code: string;
  readonly map?: string;
  /** The author's own files that went into it. */
  inputs: string[];
  /** Whether it may read environment variables that its code does not name. */
  readsAnyVariable: boolean;
}

export interface Compilation {
  hooks: CompiledHook[];
  /** Matched files that export no hook. */
  others: string[];
  warnings: Diagnostic[];
}

type LinkedSource = BundledSource & Linked;

/** What came of one source. It has no hook if it exports none, or if something is wrong with it. */
interface Outcome {
  hook?: CompiledHook;
  loadFault?: string;
  diagnostics: Diagnostic[];
}

/** Turns sources into bundles and their configs. It writes nothing into the project. */
export async function compile(matched: string[], options: CompileOptions): Promise<Compilation> {
  const { cwd } = options;
  const outcomes = await compileInBatches(matched.filter(isCode), options);

  const loadFaults = outcomes.flatMap(({ loadFault }) => loadFault ?? []);
  if (loadFaults.length > 0) throw new UserError(loadFaults.join("\n"));
  const warnings = throwOnErrors(outcomes.flatMap(({ diagnostics }) => diagnostics));

  const hooks = outcomes.flatMap(({ hook }) => hook ?? []);
  const hookSources = new Set(hooks.map(({ source }) => source));
  const others = matched.filter((source) => !hookSources.has(source));
  if (hooks.length === 0) throw noHookError(others, cwd);
  for (const source of others) warnings.push(diagnostic("no-hook", shortPath(source, cwd), {}));
  return { hooks, others, warnings };
}

async function compileInBatches(sources: string[], options: CompileOptions): Promise<Outcome[]> {
  const library = new Library();
  const bundler = new Bundler(options, library);
  const outcomes: Outcome[] = [];
  const waiting = [...sources];
  let batchSize = FIRST_BATCH_SIZE;
  while (waiting.length > 0) {
    const batch = waiting.splice(0, batchSize);
    // Node never unloads a module, so each batch is loaded in a new process.
    const evaluator = new Evaluator(options.cwd);
    try {
      const linked = await link(await bundler.bundle(batch), library);
      const evaluations = await evaluator.evaluate(linked);
      for (const [index, source] of linked.entries()) {
        outcomes.push(await outcomeOf(source, evaluations[index] ?? {}, options));
      }
      batchSize = nextBatchSize(linked);
    } finally {
      evaluator.stop();
    }
  }
  return outcomes;
}

async function link(sources: BundledSource[], library: Library): Promise<LinkedSource[]> {
  const uses = sources.map(({ root, libraryImports }) => ({ root, imports: libraryImports }));
  const scripts = await library.scriptsFor(uses);
  return sources.map((source, index) => ({ ...source, library: scripts[index] as LibraryScript }));
}

function nextBatchSize(lastBatch: Linked[]): number {
  const libraries = new Set(lastBatch.map(({ library }) => library.code));
  const texts = [...libraries, ...lastBatch.map(({ body }) => body)];
  const characters = texts.reduce((sum, text) => sum + text.length, 0);
  const averageLength = characters / lastBatch.length;
  return Math.min(Math.ceil(BATCH_CHARACTERS / averageLength), MAX_BATCH_SIZE);
}

async function outcomeOf(
  bundled: LinkedSource,
  { config, error }: Evaluation,
  options: CompileOptions,
): Promise<Outcome> {
  const diagnostics = [...bundled.warnings];
  if (error) return { diagnostics, loadFault: describeLoadFault(bundled, error, options.cwd) };
  if (!config) return { diagnostics };

  const place = shortPath(bundled.source, options.cwd);
  diagnostics.push(...(await checkConfig(config, place)));
  if (diagnostics.some(isError)) return { diagnostics };

  const { hookEventName, ...settings } = config;
  const event = hookEventName as HookEventName;
  diagnostics.push(...checkSize(bundled, place));
  return { diagnostics, hook: withHeader(bundled, event, settings, options) };
}

/** Joins the header, which needs the hook's settings, to the body that they were learnt from. */
function withHeader(
  bundled: LinkedSource,
  event: HookEventName,
  given: HookSettings,
  { bundleFolder, store }: CompileOptions,
): CompiledHook {
  const { source, body, library, inputs } = bundled;
  const settings = { ...given, timeout: configuredTimeout(given) };
  const processSettings: ProcessSettings = {
    name: basename(source),
    hookEventName: event,
    unexpectedError: settings.unexpectedError,
    timeout: codexTimeout(event, settings),
  };
  const header = headerFor(body, library, processSettings);
  const map = finalMap(bundled, lineCount(header), realPathOf(bundleFolder));
  const readsAnyVariable = readsUnnamedVariables(body);
  const hook = { source, event, settings, inputs, readsAnyVariable, code: header + body, map };
  return store ? withStoredText(hook, store) : hook;
}

function withStoredText({ code, map, ...facts }: CompiledHook, store: TextStore): CompiledHook {
  const readCode = store.keep(code);
  const readMap = map === undefined ? undefined : store.keep(map);
  return {
    ...facts,
    get code() {
      return readCode();
    },
    get map() {
      return readMap?.();
    },
  };
}

function noHookError(others: string[], cwd: string): UserError {
  const names = others.map((source) => shortPath(source, cwd)).join(", ");
  return new UserError(
    `No hook was found in ${names}. A file's default export is its hook: export default preToolUseHook(…).`,
  );
}

function describeLoadFault(bundled: BundledSource, error: LoadError, cwd: string): string {
  const name = shortPath(bundled.source, cwd);
  const place = firstOwnFrame(bundled, error, cwd) ?? name;
  const subject = place.startsWith(name) ? "it" : name;
  return `${place}: importing ${subject} failed. ${error.message}`;
}

/** The `file:line` of the first frame in a stack that lies in the author's own code. */
function firstOwnFrame(bundled: BundledSource, error: LoadError, cwd: string): string | undefined {
  for (const { line, column } of bodyFrames(error)) {
    const position = originalPosition(bundled, line, column);
    if (position) return `${shortPath(position.file, cwd)}:${position.line}`;
  }
  return undefined;
}
