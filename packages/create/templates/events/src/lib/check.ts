import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BlockError } from "@codex-kit/hooks";

/** The scripts that may check the project. The first one that package.json has is used. */
const CHECK_SCRIPTS = ["check", "test"];

const LOCKFILES = {
  pnpm: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
  yarn: ["yarn.lock"],
  bun: ["bun.lock", "bun.lockb"],
  npm: ["package-lock.json"],
};

export interface Check {
  packageManager: string;
  script: string;
}

/** Change this if your project is checked another way. */
export function findCheck(root: string): Check | undefined {
  const path = join(root, "package.json");
  if (!existsSync(path)) return undefined;
  const manifest = readManifest(path);
  const script = CHECK_SCRIPTS.find((name) => isRealScript(manifest.scripts?.[name]));
  if (!script) return undefined;
  return { packageManager: packageManagerOf(root, String(manifest.packageManager)), script };
}

/** `npm init` writes a test script that only says "no test specified", and fails. */
function isRealScript(script: string | undefined): boolean {
  return (
    Boolean(script) && !/^echo ["']?Error: no test specified["']? && exit 1$/.test(`${script}`)
  );
}

/** A package.json that the turn broke is for the model to fix, like a check that fails. */
function readManifest(path: string): { scripts?: Record<string, string>; packageManager?: string } {
  // Unlike readFileSync's own decoding, TextDecoder drops a byte order mark.
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new BlockError(`package.json is not valid JSON. Fix it:\n${error}`);
  }
}

/** The model can edit package.json, so its `packageManager` only chooses among known programs. */
function packageManagerOf(root: string, declared: string): string {
  const [declaredName = ""] = declared.split("@");
  if (Object.hasOwn(LOCKFILES, declaredName)) return declaredName;
  for (const [name, lockfiles] of Object.entries(LOCKFILES)) {
    if (lockfiles.some((lockfile) => existsSync(join(root, lockfile)))) return name;
  }
  return "npm";
}
