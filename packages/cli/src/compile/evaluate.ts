import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { SESSION_KEY } from "@codex-kit/hooks/runtime";
import { SETTINGS_PLACEHOLDER } from "./bundler.js";

/** For each module. A hook pays its loading time at every call, so real ones are far below this. */
const LOAD_LIMIT_SECONDS = 10;
/** Node's exit code when a top-level await can never settle. */
const UNSETTLED_AWAIT = 13;

export interface EvaluatorTask {
  bundles: string[];
  sessionKey: string;
  placeholder: string;
}

/** With neither field, the module exports no hook. */
export interface Evaluation {
  config?: Record<string, unknown>;
  error?: { message: string; stack?: string };
}

/** Learns hooks' configs by loading their bundles in another process. It starts at once, to be ready in time. */
export class Evaluator {
  readonly #child: ChildProcess;
  readonly #ended: Promise<string>;

  constructor(cwd: string) {
    const script = join(import.meta.dirname, "evaluator.js");
    this.#child = spawn(process.execPath, [script], {
      cwd,
      stdio: ["pipe", "ignore", "ignore", "pipe"],
    });
    this.#child.stdin?.on("error", () => {});
    this.#ended = new Promise((resolve) => {
      this.#child.on("error", (error) => resolve(`could not be loaded: ${error.message}`));
      this.#child.on("close", (code, signal) =>
        resolve(
          code === UNSETTLED_AWAIT
            ? "awaits a promise that never settles"
            : `ends the process (${signal ?? `exit code ${code}`})`,
        ),
      );
    });
  }

  /** Bundle N is loaded as `N.mjs`. The list ends early at a module that hangs or ends the process. */
  async evaluate(codes: string[]): Promise<Evaluation[]> {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "codex-kit-build-")));
    try {
      const bundles = codes.map((code, index) => {
        writeFileSync(join(folder, `${index}.mjs`), code);
        return join(folder, `${index}.mjs`);
      });
      const task: EvaluatorTask = {
        bundles,
        sessionKey: SESSION_KEY,
        placeholder: SETTINGS_PLACEHOLDER,
      };
      this.#child.stdin?.end(JSON.stringify(task));
      return await this.#collect(codes.length);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  stop(): void {
    this.#child.kill("SIGKILL");
  }

  #collect(expected: number): Promise<Evaluation[]> {
    const results: Evaluation[] = [];
    let timer: NodeJS.Timeout;
    return new Promise<Evaluation[]>((resolve) => {
      const giveUp = (fault: string): void =>
        resolve([...results, { error: { message: `It ${fault}` } }]);
      timer = setTimeout(
        giveUp,
        LOAD_LIMIT_SECONDS * 1000,
        `hangs: it was still loading after ${LOAD_LIMIT_SECONDS} s`,
      );
      let unfinished = "";
      (this.#child.stdio[3] as Readable).setEncoding("utf8").on("data", (text: string) => {
        const lines = (unfinished + text).split("\n");
        unfinished = lines.pop() ?? "";
        results.push(...lines.map((line) => JSON.parse(line)));
        timer.refresh();
        if (results.length === expected) resolve(results);
      });
      if (expected === 0) resolve(results);
      this.#ended.then(giveUp);
    }).finally(() => clearTimeout(timer));
  }
}
