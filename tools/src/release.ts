import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { CACHE, FIXTURES } from "./paths.js";

/** The commit of the first release. Its programs and stored files must keep working. */
export const FIRST_RELEASE = "af754f7";

/** The folder that holds what `npm run pack` wrote at a release's commit. */
export function releasedTarballs(release: string = FIRST_RELEASE): string {
  return join(FIXTURES, "releases", release);
}

/**
 * A `node_modules` folder with a release's packages, unpacked on first use. It lies inside this
 * checkout, so that Node finds their third-party dependencies in our own `node_modules`.
 */
export function releasedModules(release: string = FIRST_RELEASE): string {
  const folder = join(CACHE, "releases", release);
  if (!existsSync(folder)) unpackRelease(release, folder);
  return join(folder, "node_modules");
}

function unpackRelease(release: string, folder: string): void {
  mkdirSync(dirname(folder), { recursive: true });
  // The folder is renamed into place when it is whole, since test files run in parallel.
  const staging = mkdtempSync(`${folder}-`);
  try {
    for (const tarball of readdirSync(releasedTarballs(release))) {
      unpackPackage(join(releasedTarballs(release), tarball), staging);
    }
    renameSync(staging, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

function unpackPackage(tarball: string, project: string): void {
  execFileSync("tar", ["-xzf", tarball, "-C", project]);
  const unpacked = join(project, "package");
  const { name } = JSON.parse(readFileSync(join(unpacked, "package.json"), "utf8"));
  const destination = join(project, "node_modules", name);
  mkdirSync(dirname(destination), { recursive: true });
  renameSync(unpacked, destination);
}
