import { spawnSync } from "node:child_process";
import { parse } from "node:path";
import satisfies from "semver/functions/satisfies.js";
import which from "which";
import { type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";

/** Node 21, and 22 before 22.3, lack `process.getBuiltinModule`. */
const SUPPORTED_NODES = "^20.19 || >=22.3";
const VERSION_TIMEOUT_MS = 10_000;

/** Finds the Nodes that are too old for our bundles. Each is asked for its version once. */
export class NodeVersions {
  readonly #env: NodeJS.ProcessEnv;
  readonly #versions = new Map<string, string>();

  /** @param env - The variables that a hook's command has. */
  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  /** Only the plain name is tried, since a path in an entry that is not trusted could be anything. */
  check(programs: string[]): Diagnostic[] {
    return programs.flatMap((program) => {
      const isNode = parse(program).name === "node" && parse(program).dir === "";
      const path = isNode && which.sync(program, { path: this.#env.PATH, nothrow: true });
      if (!path) return [];
      const version = this.#versionOf(path);
      if (version === "" || satisfies(version, SUPPORTED_NODES, { includePrerelease: true }))
        return [];
      return [diagnostic("node-too-old", "PATH", { path, version })];
    });
  }

  #versionOf(path: string): string {
    const options = { env: this.#env, encoding: "utf8", timeout: VERSION_TIMEOUT_MS } as const;
    const version = this.#versions.get(path) ?? spawnSync(path, ["--version"], options).stdout;
    this.#versions.set(path, version ?? "");
    return version?.trim() ?? "";
  }
}
