import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { compareCliVersions } from "@codex-kit/protocol";
import { ScaffoldError } from "./errors.js";
import { withSiblingsAsPeers } from "./peer-tarball.js";

const require = createRequire(import.meta.url);

/** The build writes this file. */
const RELEASE: {
  /** The version of each of our packages, by name. */
  versions: Record<string, string>;
  /** Only a copy that came from a registry may send a project there for its siblings. */
  isPublished: boolean;
} = require("../dist/release.json");

export const PACKAGE_NAMES: string[] = Object.keys(RELEASE.versions);

/** The packages that a project only gets through the others. */
const INDIRECT = ["@codex-kit/analysis", "@codex-kit/protocol", "create-codex-hooks"];

const PACK_ADVICE = "`npm run pack -- DIR` writes a tarball of every package.";

/** How the new project gets our packages. */
export interface Dependencies {
  /** The specifiers for its `devDependencies`, by name. */
  direct: Record<string, string>;
  /** A specifier for every package, when they come from tarballs and not from a registry. */
  overrides?: Record<string, string>;
  /** The tarballs to write, by their path in the project. */
  tarballs: Record<string, Uint8Array>;
}

export function chooseDependencies(tarballFolder: string | undefined): Dependencies {
  if (tarballFolder) return vendoredFrom(tarballFolder);
  if (RELEASE.isPublished) return fromRegistry();
  const folder = mkdtempSync(join(tmpdir(), "codex-kit-pack-"));
  try {
    packOwnPackages(folder);
    return vendoredFrom(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The same packages for a member of a workspace, whose own overrides would be ignored. */
export async function withoutOverrides({ direct, tarballs }: Dependencies): Promise<Dependencies> {
  const repacked: Record<string, Uint8Array> = {};
  for (const [path, tarball] of Object.entries(tarballs)) {
    try {
      repacked[path] = await withSiblingsAsPeers(tarball, PACKAGE_NAMES);
    } catch (cause) {
      const message = `${basename(path)} is not a whole npm package. ${PACK_ADVICE}`;
      throw new ScaffoldError(message, { cause });
    }
  }
  return { direct, tarballs: repacked };
}

function fromRegistry(): Dependencies {
  const names = PACKAGE_NAMES.filter((name) => !INDIRECT.includes(name));
  const direct = Object.fromEntries(names.map((name) => [name, `^${RELEASE.versions[name]}`]));
  return { direct, tarballs: {} };
}

function packOwnPackages(destination: string): void {
  const args = ["pack", "--silent", "--ignore-scripts", ...PACKAGE_NAMES.map(installedFolder)];
  // On Windows npm is a batch file, which only a shell runs.
  const shell = process.platform === "win32";
  const words = shell ? args.map((arg) => `"${arg}"`) : args;
  execFileSync("npm", words, { cwd: destination, stdio: "pipe", shell });
}

function installedFolder(name: string): string {
  try {
    return dirname(require.resolve(`${name}/package.json`));
  } catch {
    throw new ScaffoldError(
      `${name} is on no registry yet. Pass --from DIR, with the tarballs of \`npm run pack -- DIR\`.`,
    );
  }
}

/** The tarballs are copied into the project, so that it installs on any machine. */
function vendoredFrom(folder: string): Dependencies {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new ScaffoldError(`--from names ${folder}, which is not a folder. ${PACK_ADVICE}`);
  }
  const present = readdirSync(folder);
  const specifiers: Record<string, string> = {};
  const tarballs: Record<string, Uint8Array> = {};
  const missing: string[] = [];
  for (const name of PACKAGE_NAMES) {
    const prefix = tarballPrefix(name);
    const file = newestTarball(prefix, present);
    if (!file) {
      missing.push(`${prefix}VERSION.tgz`);
      continue;
    }
    specifiers[name] = `file:./vendor/${file}`;
    tarballs[`vendor/${file}`] = readFileSync(join(folder, file));
  }
  if (missing.length > 0) {
    throw new ScaffoldError(`${folder} has no ${missing.join(", no ")}. ${PACK_ADVICE}`);
  }
  return { direct: specifiers, overrides: specifiers, tarballs };
}

/** npm packs `@codex-kit/cli` as `codex-kit-cli-VERSION.tgz`. */
function tarballPrefix(packageName: string): string {
  return `${packageName.replace("@", "").replace("/", "-")}-`;
}

function newestTarball(prefix: string, files: string[]): string | undefined {
  const versions = files
    .filter((file) => file.startsWith(prefix) && file.endsWith(".tgz"))
    .map((file) => file.slice(prefix.length, -".tgz".length))
    .filter((version) => /^\d+\.\d+\.\d+[\w.-]*$/.test(version));
  const newest = versions.sort(compareCliVersions).at(-1);
  return newest && `${prefix}${newest}.tgz`;
}
