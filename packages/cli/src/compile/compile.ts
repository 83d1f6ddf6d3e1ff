import type { GuardDescription, LesserEntry } from "@codex-kit/hooks/internal";
import type { HookEventName } from "@codex-kit/protocol";
import { checkConfig } from "../diagnostics/check-config.js";
import { type Diagnostic, diagnostic, isError, throwOnErrors } from "../diagnostics/diagnostic.js";
import { UserError } from "../errors.js";
import { shortPath } from "../text/phrases.js";
import { type BundledSource, type BundleOptions, Bundler } from "./bundler.js";
import { checkSize } from "./check-bundle.js";
import {
  type CompiledHook,
  describeSource,
  type HookFacts,
  type OutputOptions,
  withHeader,
} from "./compiled-hook.js";
import { bodyFrames, type Evaluation, Evaluator, type LoadError } from "./evaluator.js";
import type { LibraryScript, Linked } from "./header.js";
import { Library } from "./library.js";
import { originalPosition } from "./source-map.js";
import { isCode } from "./sources.js";

// Sources are compiled in batches, so that memory does not grow with their number. The first batch
// shows how large their bundles are, and each later one is sized to hold about this much code.
const FIRST_BATCH_SIZE = 16;
const MAX_BATCH_SIZE = 128;
const BATCH_CHARACTERS = 3_000_000;

export interface CompileOptions extends BundleOptions, OutputOptions {
  /**
   * Which hooks are pinned. Without it the hooks are only to be tried, so a guard gives just the
   * hook that its source exports, and not its lesser entries.
   */
  pins?: "none" | "fail-closed" | "all";
}

export interface Compilation {
  /** A guard's lesser entries follow its own hook. */
  hooks: CompiledHook[];
  /** Matched files that export no hook. */
  others: string[];
  warnings: Diagnostic[];
}

type LinkedSource = BundledSource & Linked;

/** What came of one source. It has no hooks if it exports none, or if something is wrong with it. */
interface Outcome {
  hooks?: CompiledHook[];
  loadFault?: string;
  diagnostics: Diagnostic[];
}

/** Turns sources into bundles and their configs. It writes nothing into the project. */
export async function compile(matched: string[], options: CompileOptions): Promise<Compilation> {
  const { cwd } = options;
  const outcomes = await new Compiler(options).compileInBatches(matched.filter(isCode));

  const loadFaults = outcomes.flatMap(({ loadFault }) => loadFault ?? []);
  if (loadFaults.length > 0) throw new UserError(loadFaults.join("\n"));
  const warnings = throwOnErrors(outcomes.flatMap(({ diagnostics }) => diagnostics));

  const hooks = outcomes.flatMap((outcome) => outcome.hooks ?? []);
  const hookSources = new Set(hooks.map(({ source }) => source));
  const others = matched.filter((source) => !hookSources.has(source));
  if (hooks.length === 0) throw noHookError(others, cwd);
  for (const source of others) warnings.push(diagnostic("no-hook", shortPath(source, cwd), {}));
  return { hooks, others, warnings };
}

class Compiler {
  readonly #options: CompileOptions;
  readonly #library = new Library();
  readonly #bundler: Bundler;

  constructor(options: CompileOptions) {
    this.#options = options;
    this.#bundler = new Bundler(options, this.#library);
  }

  async compileInBatches(sources: string[]): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    const waiting = [...sources];
    let batchSize = FIRST_BATCH_SIZE;
    while (waiting.length > 0) {
      const batch = waiting.splice(0, batchSize);
      // With --pinned, it is known before any hook has loaded that all of them are pinned.
      const isPinned = this.#options.pins === "all";
      const { linked, evaluations } = await this.#load(() => this.#bundler.bundle(batch), isPinned);
      for (const [index, source] of linked.entries()) {
        outcomes.push(await this.#outcomeOf(source, evaluations[index] ?? {}));
      }
      batchSize = nextBatchSize(linked);
    }
    return outcomes;
  }

  /** Node never unloads a module, so each batch is loaded in a new process. */
  async #load(
    bundle: () => Promise<BundledSource[]>,
    isPinned: boolean,
  ): Promise<{ linked: LinkedSource[]; evaluations: Evaluation[] }> {
    const evaluator = new Evaluator(this.#options.cwd);
    try {
      const linked = await this.#link(await bundle(), isPinned);
      return { linked, evaluations: await evaluator.evaluate(linked) };
    } finally {
      evaluator.stop();
    }
  }

  async #link(sources: BundledSource[], isPinned: boolean): Promise<LinkedSource[]> {
    const uses = sources.map(({ root, libraryImports: imports }) => ({ root, imports, isPinned }));
    const scripts = await this.#library.scriptsFor(uses);
    return sources.map((source, index) => ({
      ...source,
      library: scripts[index] as LibraryScript,
    }));
  }

  async #outcomeOf(bundled: LinkedSource, { config, guard, error }: Evaluation): Promise<Outcome> {
    const { cwd, pins } = this.#options;
    const diagnostics = [...bundled.warnings];
    if (error) return { diagnostics, loadFault: describeLoadFault(bundled, error, cwd) };
    if (!config) return { diagnostics };

    const place = shortPath(bundled.source, cwd);
    const ofConfig = await checkConfig(config, place);
    // A guard that only observes is meant to let a call through when it breaks.
    diagnostics.push(...ofConfig.filter(({ code }) => !guard || code !== "continue-on-guard"));
    if (diagnostics.some(isError)) return { diagnostics };

    const { event, settings } = eventAndSettings(config);
    diagnostics.push(...checkSize(bundled, place));

    const mustStayOn = guard !== undefined || settings.unexpectedError === "block";
    const isPinned = pins === "all" || (pins === "fail-closed" && mustStayOn);
    const hooks = await this.#hooksOf(bundled, { event, settings, guard, mustStayOn, isPinned });
    return { diagnostics, hooks };
  }

  /** The hook of each entry that a source gives. */
  async #hooksOf(bundled: LinkedSource, facts: HookFacts): Promise<CompiledHook[]> {
    const { guard, isPinned } = facts;
    const description = describeSource(bundled.source, facts);
    // Only a pinned hook carries the code that pins it.
    const [linked = bundled] = isPinned ? await this.#link([bundled], true) : [];
    const hooks = [withHeader(linked, facts, description, this.#options)];
    if (!guard || !this.#options.pins) return hooks;

    for (const [lesser, ownFacts] of await this.#lesserEntries(bundled.source, guard, isPinned)) {
      hooks.push(withHeader(lesser, ownFacts, description, this.#options));
    }
    return hooks;
  }

  async #lesserEntries(
    source: string,
    guard: GuardDescription,
    isPinned: boolean,
  ): Promise<[LinkedSource, HookFacts][]> {
    const bundle = (): Promise<BundledSource[]> =>
      this.#bundler.bundleLesser(source, guard.entries);
    const { linked, evaluations } = await this.#load(bundle, isPinned);
    return linked.map((lesser, index) => {
      const { name: part } = guard.entries[index] as LesserEntry;
      const { config, error } = evaluations[index] ?? {};
      if (!config) throw new Error(`The ${part} entry of ${source} did not load: ${error?.stack}`);
      return [lesser, { ...eventAndSettings(config), guard, part, mustStayOn: true, isPinned }];
    });
  }
}

function eventAndSettings(config: Record<string, unknown>): Pick<HookFacts, "event" | "settings"> {
  const { hookEventName, ...settings } = config;
  return { event: hookEventName as HookEventName, settings };
}

function nextBatchSize(lastBatch: Linked[]): number {
  const libraries = new Set(lastBatch.map(({ library }) => library.code));
  const texts = [...libraries, ...lastBatch.map(({ body }) => body)];
  const characters = texts.reduce((sum, text) => sum + text.length, 0);
  const averageLength = characters / lastBatch.length;
  return Math.min(Math.ceil(BATCH_CHARACTERS / averageLength), MAX_BATCH_SIZE);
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
