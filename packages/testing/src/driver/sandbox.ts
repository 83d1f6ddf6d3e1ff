import type { ChildProcess } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import {
  AppServer,
  type CodexExit,
  type CodexLaunch,
  type CodexProcess,
  singleQuoted,
  startCodex,
  stopCodex,
} from "@codex-kit/protocol/internal";
import { type ScriptedModel, startModel } from "./model.js";

/** How to set up a {@link Sandbox}. */
export interface SandboxOptions {
  /** The Codex binary. Default: `CODEX_BIN`, else `codex` on PATH. */
  codex?: string;
  /** The project folder, relative to the sandbox's root. Default: `project`. */
  projectName?: string;
  /** Whether Codex trusts the project. Default: true. */
  trustProject?: boolean;
  /** `key=value` overrides of config.toml. */
  config?: string[];
  /** Variables to add. Of the caller's own, only PATH is passed on. */
  env?: Record<string, string>;
}

/** A finished Codex command. */
export interface CodexOutput extends CodexExit {
  stdout: string;
}

/** A running Codex command. Await it for its output. */
export type RunningCodex = Promise<CodexOutput> & { child: ChildProcess };

/**
 * A throwaway project, home and scripted model. It keeps Codex from the user's login, config and network.
 * It does not confine the commands that the model runs.
 */
export class Sandbox {
  readonly root: string = realpathSync(mkdtempSync(join(tmpdir(), "codex-kit-")));
  readonly codexHome: string = join(this.root, "home/.codex");
  readonly project: string;
  readonly model: ScriptedModel;
  readonly env: NodeJS.ProcessEnv;
  readonly #launch: CodexLaunch;
  readonly #stops: (() => Promise<void>)[] = [];

  private constructor(model: ScriptedModel, options: SandboxOptions) {
    this.model = model;
    this.project = join(this.root, options.projectName ?? "project");
    const home = dirname(this.codexHome);
    // Codex withholds its helper programs when CODEX_HOME is inside the temporary folder, so Codex
    // gets a temporary folder beside its home.
    const temporary = join(this.root, "tmp");
    for (const folder of [this.project, this.codexHome, temporary]) {
      mkdirSync(folder, { recursive: true });
    }
    this.env = {
      PATH: process.env.PATH,
      SHELL: "/bin/bash",
      LANG: "C.UTF-8",
      TMPDIR: temporary,
      ...options.env,
      HOME: home,
      CODEX_HOME: this.codexHome,
    };
    // A login shell resets PATH, which would lose a Node that came from a version manager.
    const quotedPath = singleQuoted(this.env.PATH ?? "");
    writeFileSync(join(home, ".profile"), `export PATH=${quotedPath}\n`);

    const offline = offlineConfig(model.url);
    const lines = [...offline];
    if (options.trustProject !== false) {
      lines.push(`projects.${JSON.stringify(this.project)}.trust_level="trusted"`);
    }
    writeFileSync(join(this.codexHome, "config.toml"), `${lines.join("\n")}\n`);

    const codex = options.codex ?? process.env.CODEX_BIN ?? "codex";
    // The offline settings are also given as overrides, which a project's config.toml cannot undo.
    this.#launch = {
      codex,
      cwd: this.project,
      env: this.env,
      overrides: [...offline, ...(options.config ?? [])],
    };
  }

  /** Makes a sandbox, which the caller must `dispose` of. */
  static async create(options: SandboxOptions = {}): Promise<Sandbox> {
    const model = await startModel();
    try {
      return new Sandbox(model, options);
    } catch (error) {
      model.close();
      throw error;
    }
  }

  /** Writes files, named relative to the project. */
  write(files: Record<string, string | Uint8Array>): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.project, name)), { recursive: true });
      writeFileSync(join(this.project, name), content);
    }
  }

  /** Runs Codex with these arguments, such as `["exec", "--json", "go"]`. */
  run(args: string[], cwd: string = this.project): RunningCodex {
    const running: CodexProcess = startCodex({ ...this.#launch, cwd }, args);
    const { child, exited } = running;
    this.#stops.push(() => stopCodex(running, () => child.kill()));
    child.stdin.end();
    const chunks: Buffer[] = [];
    child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
    const output = exited.then((exit) => ({ ...exit, stdout: Buffer.concat(chunks).toString() }));
    return Object.assign(output, { child });
  }

  /** Starts `codex app-server`, which `dispose` ends. */
  async appServer(): Promise<AppServer> {
    const server = await AppServer.start(this.#launch);
    this.#stops.push(() => server.close());
    return server;
  }

  /** Ends Codex and the model, and deletes every file. */
  async dispose(): Promise<void> {
    this.model.close();
    await Promise.all(this.#stops.map((stop) => stop()));
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Runs `use` with a sandbox that is removed afterwards, also after a failure. */
export async function withSandbox<T>(
  options: SandboxOptions,
  use: (sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  const sandbox = await Sandbox.create(options);
  try {
    return await use(sandbox);
  } finally {
    await sandbox.dispose();
  }
}

function offlineConfig(url: string): string[] {
  return [
    'model="gpt-5.5"',
    'model_provider="scripted"',
    "check_for_update_on_startup=false",
    `chatgpt_base_url="${url}/"`,
    'model_providers.scripted.name="scripted"',
    `model_providers.scripted.base_url="${url}/v1"`,
    'model_providers.scripted.wire_api="responses"',
    "model_providers.scripted.request_max_retries=0",
    "model_providers.scripted.stream_max_retries=0",
    "analytics.enabled=false",
    "feedback.enabled=false",
    "features.apps=false",
    // With plugins on, Codex contacts GitHub by itself.
    "features.plugins=false",
  ];
}
