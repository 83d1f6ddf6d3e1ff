import { type ChildProcess, spawn } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { type GuardDescription, SESSION_KEY } from "@codex-kit/hooks/internal";
import { makeTemporaryFolder } from "../files.js";
import type { LibraryScript, Linked } from "./header.js";
import { evaluationHeader, libraryModule } from "./header.js";

/** The limit for each module. A hook loads at every call, so real ones are far below it. */
const LOAD_LIMIT_SECONDS = 10;
/** Node's exit code when a top-level await can never settle. */
const UNSETTLED_AWAIT = 13;
/** A frame of a stack that lies in a body, `N.mjs`. The groups are its line and its column. */
const FRAME_IN_BODY = /\/\d+\.mjs:(\d+):(\d+)/g;

export interface EvaluatorTask {
  modules: string[];
  sessionKey: string;
}

export interface LoadError {
  message: string;
  stack?: string;
}

/** What loading one module showed. With no field, the module exports no hook. */
export interface Evaluation {
  config?: Record<string, unknown>;
  guard?: GuardDescription;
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
    const script = join(import.meta.dirname, "evaluator-process.js");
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

  /** The results end early at a module that hangs or ends the process. An evaluator does this once. */
  async evaluate(hooks: Linked[]): Promise<Evaluation[]> {
    const folder = makeTemporaryFolder("build");
    try {
      const task: EvaluatorTask = { modules: writeModules(hooks, folder), sessionKey: SESSION_KEY };
      this.#child.stdin?.end(JSON.stringify(task));
      return await this.#collect(hooks.length);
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

/** Writes body N as `N.mjs`, and each library once. Returns the paths of the bodies. */
function writeModules(hooks: Linked[], folder: string): string[] {
  const libraryFiles = new Map<LibraryScript, string>();
  return hooks.map(({ body, library }, index) => {
    let libraryFile = libraryFiles.get(library);
    if (!libraryFile) {
      libraryFile = `library-${index}.mjs`;
      libraryFiles.set(library, libraryFile);
      writeFileSync(join(folder, libraryFile), libraryModule(library));
    }
    const path = join(folder, `${index}.mjs`);
    writeFileSync(path, evaluationHeader(body, libraryFile) + body);
    return path;
  });
}

/** The positions in the body, counted from 1, of the frames in the stack of a failed load. */
export function bodyFrames({ stack = "" }: LoadError): { line: number; column: number }[] {
  const frames = [...stack.matchAll(FRAME_IN_BODY)];
  // The header takes one line.
  return frames.map(([, line, column]) => ({ line: Number(line) - 1, column: Number(column) }));
}

function describeExit(code: number | null, signal: string | null): string {
  if (code === UNSETTLED_AWAIT) return "awaits a promise that never settles";
  return `ends the process (${signal ?? `exit code ${code}`})`;
}
