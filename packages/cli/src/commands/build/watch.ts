import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { manifestPathFor } from "@codex-kit/protocol/internal";
import { BundlerError } from "../../compile/esbuild.js";
import { findSources } from "../../compile/sources.js";
import { WatchedFiles } from "../../compile/watched-files.js";
import { isSystemError, UserError } from "../../errors.js";
import { isGitAtWork } from "../../git.js";
import type { Plan } from "../../install/plan.js";
import { print, printError } from "../../terminal.js";
import { type BuildOptions, buildSources } from "./command.js";
import { offerUpdates } from "./offer-updates.js";

const POLL_MS = 300;
const RETRY_MS = 2000;

/** Calls off a build whose sources changed while it ran. */
class OutdatedBuild extends Error {}

/** One build, and all that it depended on. */
class WatchedBuild {
  readonly #options: BuildOptions;
  readonly #hooksPath: string;
  readonly #inputs = new WatchedFiles();
  #outputs = new WatchedFiles();
  #matches = "";
  /** When to try again though no watched file has changed. */
  #retryAt = Number.POSITIVE_INFINITY;
  /** The message of the error that it ended with, if it failed. */
  failure: string | undefined;
  #plan: Plan | undefined;

  constructor(options: BuildOptions) {
    this.#options = options;
    this.#hooksPath = resolve(options.cwd, options.output);
  }

  /** Returns false if the build was called off. */
  async run(): Promise<boolean> {
    this.#watchOutputs([]);
    try {
      await this.#build();
    } catch (error) {
      // An error from files that git was in the middle of changing is not worth reporting.
      if (error instanceof OutdatedBuild || (await this.#isOutdated())) return false;
      this.failure = describeFailure(error);
      // A missing import or a full disk can be put right in a place that is not watched.
      if (error instanceof BundlerError || isSystemError(error)) {
        this.#retryAt = Date.now() + RETRY_MS;
      }
    }
    return true;
  }

  /** Meanwhile, it offers to pin what was built. The next change withdraws that offer. */
  async untilOutdated(): Promise<void> {
    const outdated = new AbortController();
    const offered = this.#plan && offerUpdates(this.#plan, outdated.signal);
    const settled = offered?.catch((error) => printError(describeFailure(error)));
    while (Date.now() < this.#retryAt && !(await this.#hasChanged())) await sleep(POLL_MS);
    outdated.abort();
    await settled;
  }

  async #build(): Promise<void> {
    this.#matches = await this.#currentMatches();
    const sources = await findSources(this.#options.input, this.#options.cwd);
    for (const source of sources) this.#inputs.addInput(source);

    this.#plan = await buildSources(sources, this.#options, {
      onInput: (path) => this.#inputs.addInput(path),
      beforeWriting: async () => {
        if (await this.#isOutdated()) throw new OutdatedBuild();
      },
    });
    this.#watchOutputs(this.#plan.built.map(({ bundle }) => bundle.path));
  }

  #watchOutputs(bundles: string[]): void {
    this.#outputs = new WatchedFiles();
    for (const path of [this.#hooksPath, manifestPathFor(this.#hooksPath), ...bundles]) {
      this.#outputs.add(path);
    }
  }

  /** git is asked first: once its lock has gone, all of its changes are there to be seen. */
  async #isOutdated(): Promise<boolean> {
    return isGitAtWork(this.#options.cwd) || (await this.#hasChanged());
  }

  async #hasChanged(): Promise<boolean> {
    if ((await this.#currentMatches()) !== this.#matches) return true;
    return this.#inputs.hasChanged() || this.#outputs.hasChanged();
  }

  /** What the patterns match now, or why they match nothing, as text to compare. */
  #currentMatches(): Promise<string> {
    return findSources(this.#options.input, this.#options.cwd).then(JSON.stringify, String);
  }
}

/** Builds whenever a source, an import or the output changes, until the process is ended. */
export async function watch(options: BuildOptions): Promise<never> {
  let lastFailure: string | undefined;
  for (;;) {
    while (isGitAtWork(options.cwd)) await sleep(POLL_MS);

    const build = new WatchedBuild(options);
    const isFinished = await build.run();
    if (!isFinished) {
      await sleep(POLL_MS);
      continue;
    }

    const isRepeatedFailure = build.failure !== undefined && build.failure === lastFailure;
    if (!isRepeatedFailure) {
      if (build.failure) printError(build.failure);
      print("Watching for changes.");
    }
    lastFailure = build.failure;
    await build.untilOutdated();
  }
}

function describeFailure(error: unknown): string {
  if (error instanceof UserError || isSystemError(error)) return error.message;
  return error instanceof Error ? String(error.stack) : String(error);
}
