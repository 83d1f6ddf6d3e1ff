import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type ModelStep, shell } from "@codex-kit/testing";
import { type CodexOutput, Sandbox, type SandboxOptions } from "@codex-kit/testing/driver";
import { codexBinary } from "./codex.js";
import { CLI } from "./paths.js";

const MAX_OUTPUT_BYTES = 256 * 2 ** 20;

/** An author for commits, and permission to add a local folder as a submodule. */
const GIT_CONFIG = ["user.name=test", "user.email=test@example.com", "protocol.file.allow=always"];

export interface ProjectOptions extends SandboxOptions {
  /** The Codex version to drive, if any. */
  version?: string;
  /** Whether the project is a git repository. Default: true. */
  git?: boolean;
  /** How `cli` runs `codex-kit`. Default: as a process of its own. */
  runCli?: CliRunner;
}

export type CliRunner = (args: string[], options: CallOptions) => Promise<Finished>;

export interface CallOptions {
  cwd?: string;
  input?: string | Uint8Array;
  env?: NodeJS.ProcessEnv;
}

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
  /** Both streams. */
  output: string;
}

/** Runs a program to its end. It does not reject if the program fails, so check the status. */
export function runProgram(
  program: string,
  args: string[],
  { cwd, env, input = "" }: CallOptions = {},
): Promise<Finished> {
  const options = { cwd, env, maxBuffer: MAX_OUTPUT_BYTES };
  return new Promise((done) => {
    const child = execFile(program, args, options, (_error, stdout, stderr) => {
      done({ status: child.exitCode, stdout, stderr, output: stdout + stderr });
    });
    // A program may exit without reading its input, which breaks the pipe.
    child.stdin?.on("error", () => {});
    child.stdin?.end(input);
  });
}

export function spawnCli(args: string[], options?: CallOptions): Promise<Finished> {
  return runProgram(process.execPath, [CLI, ...args], options);
}

/**
 * A throwaway repository and Codex home, in which to use codex-kit as a user does. Its methods take
 * paths relative to the repository.
 */
export class Project {
  private constructor(
    readonly sandbox: Sandbox,
    readonly codex: string | undefined,
    private readonly runCli: CliRunner,
  ) {}

  static async create(
    files: Record<string, string> = {},
    options: ProjectOptions = {},
  ): Promise<Project> {
    const codex = options.version && codexBinary(options.version);
    const sandbox = await Sandbox.create({ ...options, codex });
    const project = new Project(sandbox, codex, options.runCli ?? spawnCli);
    project.write(files);
    if (options.git !== false) project.git("init", "--quiet");
    return project;
  }

  path(name = "."): string {
    return resolve(this.sandbox.project, name);
  }

  write(files: Record<string, string | Uint8Array>): void {
    this.sandbox.write(files);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  has(name: string): boolean {
    return existsSync(this.path(name));
  }

  git(...args: string[]): string {
    const configFlags = GIT_CONFIG.flatMap((setting) => ["-c", setting]);
    return execFileSync("git", [...configFlags, ...args], {
      cwd: this.path(),
      env: this.sandbox.env,
      stdio: "pipe",
    }).toString();
  }

  run(program: string, args: string[], options?: CallOptions): Promise<Finished> {
    return runProgram(program, args, this.#inside(options));
  }

  cli(args: string[], options?: CallOptions): Promise<Finished> {
    return this.runCli(args, this.#inside(options));
  }

  /** Runs `codex-kit` as a process of its own, for a test of signals, pipes or Node's options. */
  spawnCli(args: string[], options?: CallOptions): Promise<Finished> {
    return spawnCli(args, this.#inside(options));
  }

  #inside({ cwd, env, input }: CallOptions = {}): CallOptions {
    return { cwd: this.path(cwd), env: { ...this.sandbox.env, ...env }, input };
  }

  /** Builds `src/` into `.codex/hooks.json`, unless the flags say otherwise. */
  tryBuild(...flags: string[]): Promise<Finished> {
    const sources = flags.includes("-i") ? [] : ["-i", "src/**/*"];
    return this.cli([...sources, "-o", ".codex/hooks.json", ...flags]);
  }

  async build(...flags: string[]): Promise<Finished> {
    return succeeded(await this.tryBuild(...flags));
  }

  async trust(cwd?: string): Promise<Finished> {
    if (!this.codex) throw new Error("Trusting hooks needs Codex. Give the project a `version`.");
    const finished = await this.cli(["trust", "--yes", "--all", "--codex", this.codex], { cwd });
    return succeeded(finished);
  }

  /**
   * Runs `codex exec --json`, with no flag that bypasses trust. A step that is a string is a
   * command for the model to try.
   */
  exec(steps: (string | ModelStep)[], cwd?: string): Promise<CodexOutput> {
    this.sandbox.model.play(steps.map(toModelStep));
    const flags = ["--json", "--skip-git-repo-check", "--sandbox", "danger-full-access"];
    return this.sandbox.run(["exec", ...flags, "go"], this.path(cwd));
  }
}

function toModelStep(step: string | ModelStep): ModelStep {
  return typeof step === "string" ? shell(step, { login: false }) : step;
}

/** Throws, with the program's output, unless it exited with 0. */
export function succeeded(finished: Finished): Finished {
  if (finished.status === 0) return finished;
  throw new Error(`The command exited with ${finished.status}:\n${finished.output}`);
}
