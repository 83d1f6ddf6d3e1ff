import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { EXIT_CODES } from "@codex-kit/hooks";
import { codexTimeout, deniesByDefault } from "@codex-kit/hooks/internal";
import { HOOK_EVENTS, type HookEventName } from "@codex-kit/protocol";
import { matcherApplies } from "@codex-kit/protocol/internal";
import type { Loader } from "esbuild";
import { compile } from "../../compile/compile.js";
import type { CompiledHook } from "../../compile/compiled-hook.js";
import { matcherTest } from "../../diagnostics/check-matcher.js";
import { formatDiagnostic } from "../../diagnostics/diagnostic.js";
import { UserError } from "../../errors.js";
import { isFile } from "../../files.js";
import { printError } from "../../terminal.js";
import { hookInputs } from "./hook-inputs.js";
import { HookProcess, type WorkerEnd } from "./hook-process.js";
import type { Moment } from "./moments.js";
import type { Outcome } from "./outcome.js";
import type { Question } from "./worker-messages.js";

export interface HookOptions {
  cwd: string;
  loader?: Record<string, Loader>;
  /** The seconds that one call may take. */
  timeout: number;
}

const BUNDLE_NAME = "hook.mjs";
const LOAD_LIMIT_MS = 30_000;
/** The worker ends most late calls itself. It gets this long to do so before it is killed. */
const GRACE_MS = 2000;
/** Questions are sent in batches, so that the worker does not wait for the command after each. */
const BATCH_SIZE = 200;

/** A hook that can be asked about past calls, and that no single call can break for the rest. */
export class ReplayedHook {
  readonly event: HookEventName;
  readonly #hook: CompiledHook;
  readonly #bundle: string;
  readonly #options: HookOptions;
  readonly #testMatcher: (value: string) => boolean;
  #process: HookProcess | undefined;

  private constructor(
    hook: CompiledHook,
    bundle: string,
    options: HookOptions,
    testMatcher: (value: string) => boolean,
  ) {
    this.event = hook.event;
    this.#hook = hook;
    this.#bundle = bundle;
    this.#options = options;
    this.#testMatcher = testMatcher;
  }

  /** Compiles a hook's source into `bundleFolder`, which the caller removes. */
  static async compile(
    source: string,
    bundleFolder: string,
    options: HookOptions,
  ): Promise<ReplayedHook> {
    const { cwd, loader: loaders = {} } = options;
    const path = resolve(cwd, source);
    if (!isFile(path)) throw new UserError(`${source} is not a file. Give the source of one hook.`);

    mkdirSync(bundleFolder);
    const compilation = await compile([path], { cwd, bundleFolder, loaders, sourcemap: true });
    printError(...compilation.warnings.map(formatDiagnostic));
    const hook = compilation.hooks[0] as CompiledHook;
    const bundle = join(bundleFolder, BUNDLE_NAME);
    writeFileSync(bundle, hook.code);
    return new ReplayedHook(hook, bundle, options, await matcherTest(hook.settings.matcher));
  }

  /** What the hook makes of each moment. It is undefined where Codex would not have asked it. */
  async decide(moments: Moment[], onDecision: () => void): Promise<(Outcome | undefined)[]> {
    const questionsByMoment = moments.map((moment) => this.#questionsAbout(moment));
    const questions = questionsByMoment.flat();
    const outcomes: Outcome[] = [];
    while (outcomes.length < questions.length) {
      const batch = questions.slice(outcomes.length, outcomes.length + BATCH_SIZE);
      for await (const outcome of this.#ask(batch)) {
        outcomes.push(outcome);
        onDecision();
      }
    }

    let start = 0;
    return questionsByMoment.map(({ length }) => {
      const own = outcomes.slice(start, start + length);
      start += length;
      return decisiveOutcome(own);
    });
  }

  stop(): void {
    this.#process?.stop();
    this.#process = undefined;
  }

  #questionsAbout(moment: Moment): Question[] {
    const { matcher } = this.#hook.settings;
    const folder = moment.turn?.cwd ?? moment.session.cwd;
    const { shell, cwd: workdir } = moment.call ?? {};
    const time = Date.parse(moment.time ?? "") || undefined;
    return hookInputs(this.event, moment)
      .filter((input) => matcherApplies(this.event, matcher, input, this.#testMatcher))
      .map((input) => ({ input: JSON.stringify(input), folder, shell, time, workdir }));
  }

  /** Yields an outcome for each question, but stops after a question that ends the process. */
  async *#ask(questions: Question[]): AsyncGenerator<Outcome> {
    const ownLimit = codexTimeout(this.event, this.#hook.settings);
    const limit = Math.min(ownLimit, Math.ceil(this.#options.timeout * 1000));
    // Unless --timeout is the shorter limit, the hook keeps the deadline that it has under Codex.
    const deadline = limit < ownLimit ? limit : undefined;
    const worker = this.#process ?? (await this.#start());
    worker.send({ name: basename(this.#hook.source), deadline, questions });

    for (const _question of questions) {
      const event = await worker.next(limit + GRACE_MS);
      if (event.kind === "outcome") {
        yield event.outcome;
      } else if (event.kind === "ended") {
        this.stop();
        yield this.#outcomeOfEnd(event);
        return;
      }
    }
  }

  async #start(): Promise<HookProcess> {
    const worker = new HookProcess(this.#bundle, this.#options.cwd);
    this.#process = worker;
    const event = await worker.next(LOAD_LIMIT_MS);
    if (event.kind !== "ended") return worker;
    const cause = `${describeEnd(event)} ${event.printed}`.trim();
    throw new UserError(`${this.#hook.source} could not be loaded. ${cause}`);
  }

  /** Applies the hook's failure policy, as its own process would have. */
  #outcomeOfEnd(end: WorkerEnd): Outcome {
    const { unexpectedError = "error" } = this.#hook.settings;
    const error = describeEnd(end);
    if (unexpectedError === "block") return { outcome: "denied", reason: error, error };
    const blocks = unexpectedError === "error" && end.exitCode === EXIT_CODES.BLOCK;
    if (blocks && HOOK_EVENTS[this.event].canBlock) {
      return { outcome: "denied", reason: end.printed.trim() || error };
    }
    const hasExited = !end.timedOut && end.exitCode !== null;
    if (hasExited && deniesByDefault(this.event, this.#hook.settings)) {
      return { outcome: "denied", reason: error, error };
    }
    return { outcome: "failed", error };
  }
}

function describeEnd({ timedOut, exitCode, signal }: WorkerEnd): string {
  if (timedOut) return "The hook did not answer in time.";
  if (exitCode === null) return `The hook's process was ended by ${signal}.`;
  return `The hook ended its process with exit code ${exitCode}.`;
}

/** A hook is asked twice about a command that is a patch. This picks the outcome that counts. */
function decisiveOutcome(outcomes: Outcome[]): Outcome | undefined {
  const denial = outcomes.find(({ outcome }) => outcome === "denied");
  return denial ?? outcomes.find(({ outcome }) => outcome !== "none") ?? outcomes[0];
}
