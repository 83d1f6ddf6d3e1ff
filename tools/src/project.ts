import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type ModelStep, shell } from "@codex-kit/testing";
import { type CodexOutput, Sandbox, type SandboxOptions } from "@codex-kit/testing/driver";
import { codexBinary } from "./codex.js";
import { CLI } from "./paths.js";

export interface ProjectOptions extends SandboxOptions {
  /** The Codex version to drive, if any. */
  version?: string;
  /** Default: true. */
  git?: boolean;
}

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

/** Never rejects: the caller checks the status. */
export function runProgram(
  program: string,
  args: string[],
  { cwd, env, input = "" }: CallOptions = {},
): Promise<Finished> {
  return new Promise((done) => {
    const child = execFile(program, args, { cwd, env, maxBuffer: 2 ** 28 }, (_, stdout, stderr) =>
      done({ status: child.exitCode, stdout, stderr, output: stdout + stderr }),
    );
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** A throwaway repository and Codex home, in which to use codex-kit as a user does. Paths are relative to it. */
export class Project {
  private constructor(
    readonly sandbox: Sandbox,
    readonly codex: string | undefined,
  ) {}

  static async create(
    files: Record<string, string> = {},
    options: ProjectOptions = {},
  ): Promise<Project> {
    const codex = options.version && codexBinary(options.version);
    const project = new Project(await Sandbox.create({ ...options, codex }), codex);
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
    const identity = [
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@example.com",
      "-c",
      "protocol.file.allow=always",
    ];
    return execFileSync("git", [...identity, ...args], {
      cwd: this.path(),
      env: this.sandbox.env,
      stdio: "pipe",
    }).toString();
  }

  run(program: string, args: string[], { cwd, env, input }: CallOptions = {}): Promise<Finished> {
    return runProgram(program, args, {
      cwd: this.path(cwd),
      env: { ...this.sandbox.env, ...env },
      input,
    });
  }

  cli(args: string[], options?: CallOptions): Promise<Finished> {
    return this.run(process.execPath, [CLI, ...args], options);
  }

  /** Builds `src/` into `.codex/hooks.json`, unless the flags say otherwise. */
  tryBuild(...flags: string[]): Promise<Finished> {
    return this.cli([
      ...(flags.includes("-i") ? [] : ["-i", "src/**/*"]),
      "-o",
      ".codex/hooks.json",
      ...flags,
    ]);
  }

  async build(...flags: string[]): Promise<Finished> {
    return succeeded(await this.tryBuild(...flags));
  }

  async trust(cwd?: string): Promise<Finished> {
    return succeeded(
      await this.cli(["trust", "--yes", "--all", "--codex", this.codex as string], { cwd }),
    );
  }

  /** Runs `codex exec --json`, with no flag that bypasses trust. A string is a command for the model to try. */
  exec(steps: (string | ModelStep)[], cwd?: string): Promise<CodexOutput> {
    this.sandbox.model.play(
      steps.map((step) => (typeof step === "string" ? shell(step, { login: false }) : step)),
    );
    const args = [
      "exec",
      "--json",
      "--skip-git-repo-check",
      "--sandbox",
      "danger-full-access",
      "go",
    ];
    return this.sandbox.run(args, this.path(cwd));
  }
}

export function succeeded(finished: Finished): Finished {
  if (finished.status !== 0)
    throw new Error(`The command exited with ${finished.status}:\n${finished.output}`);
  return finished;
}
