import { gitRootOf } from "@codex-kit/protocol/internal";
import { detect, getUserAgent } from "package-manager-detector/detect";
import { type Workspace, workspaceThatIncludes } from "./workspace.js";

interface Install {
  args: string[];
  env?: Record<string, string>;
}

/**
 * How each package manager installs a project that its lock file does not know yet. With CI=true,
 * pnpm and Yarn refuse to change a lock file unless they are told that they may.
 */
export const INSTALLS = {
  npm: { args: ["install", "--no-audit", "--no-fund"] },
  pnpm: { args: ["install", "--no-frozen-lockfile"] },
  // Yarn 1 has no --no-immutable flag, and ignores this variable.
  yarn: { args: ["install"], env: { YARN_ENABLE_IMMUTABLE_INSTALLS: "false" } },
  bun: { args: ["install"] },
} satisfies Record<string, Install>;

export type PackageManager = keyof typeof INSTALLS;

/** What will install the new project. */
export interface Tooling {
  manager: PackageManager;
  /** The workspace whose globs take the project in. Without one, the project stands alone. */
  workspace?: Workspace;
}

/** Takes the repository's package manager, else the one that started this process, else npm. */
export async function toolingFor(dir: string): Promise<Tooling> {
  const ofRepository = await detect({ cwd: dir, stopDir: gitRootOf(dir) });
  const ofProcess = getUserAgent()?.split("@")[0];
  const manager = [ofRepository?.name, ofProcess].find(isPackageManager) ?? "npm";
  return { manager, workspace: workspaceThatIncludes(dir, manager) };
}

function isPackageManager(name: string | undefined): name is PackageManager {
  return name !== undefined && Object.hasOwn(INSTALLS, name);
}
