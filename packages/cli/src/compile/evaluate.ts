import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { SESSION_KEY } from "@codex-kit/hooks/runtime";
import { RUNTIME_VARIABLE } from "./header.js";

/** The limit for each module. A hook loads at every call, so real ones are far below it. */
const LOAD_LIMIT_SECONDS = 10;
/** Node's exit code when a top-level await can never settle. */
const UNSETTLED_AWAIT = 13;

export interface EvaluatorTask {
  modules: string[];
  sessionKey: string;
  runtimeVariable: string;
}

export interface LoadError {
  message: string;
  stack?: string;
}

/** What loading one module showed. With neither field, the module exports no hook. */
export interface Evaluation {
  config?: Record<string, unknown>;
  error?: LoadError;
}

/**
 * Learns hooks' configs by loading them in another process. That process starts with this object,
 * so that it is ready by the time esbuild has finished.
 */
export class Evaluator {
  readonly #child: ChildProcess;
  /** Settles with the words for how the process ended. */
  readonly #ended: Promise<string>;

  constructor(cwd: string) {
    const script = join(import.meta.dirname, "evaluator.js");
    this.#child = spawn(process.execPath, [script], {
      cwd,
      stdio: ["pipe", "ignore", "ignore", "pipe"],
    });
    // A child that dies before it reads its task is reported when it closes.
    this.#child.stdin?.on("error", () => {});
    this.#ended = new Promise((resolve) => {
      this.#child.on("error", (error) => resolve(`could not be loaded: ${error.message}`));
      this.#child.on("close", (code, signal) => resolve(describeExit(code, signal)));
    });
  }

  /**
   * Loads module N as the file `N.mjs`. The results end early at a module that hangs or that ends
   * the process. An evaluator does this once.
   */
  async evaluate(codes: string[]): Promise<Evaluation[]> {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "codex-kit-build-")));
    try {
      const modules = codes.map((code, index) => {
        const path = join(folder, `${index}.mjs`);
        writeFileSync(path, code);
        return path;
      });
      const task: EvaluatorTask = {
        modules,
        sessionKey: SESSION_KEY,
        runtimeVariable: RUNTIME_VARIABLE,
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
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        giveUp(`hangs: it was still loading after ${LOAD_LIMIT_SECONDS} s`);
      }, LOAD_LIMIT_SECONDS * 1000);

      function giveUp(fault: string): void {
        clearTimeout(timer);
        resolve([...results, { error: { message: `It ${fault}` } }]);
      }

      const reports = createInterface({ input: this.#child.stdio[3] as Readable });
      reports.on("line", (line) => {
        results.push(JSON.parse(decodeURIComponent(line)));
        timer.refresh();
        if (results.length < expected) return;
        clearTimeout(timer);
        resolve(results);
      });
      this.#ended.then(giveUp);
    });
  }
}

function describeExit(code: number | null, signal: string | null): string {
  if (code === UNSETTLED_AWAIT) return "awaits a promise that never settles";
  return `ends the process (${signal ?? `exit code ${code}`})`;
}
