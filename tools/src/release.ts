import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { cachedFolder } from "./cache.js";
import { FIXTURES } from "./paths.js";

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
  const tarballs = releasedTarballs(release);
  const unpacked = cachedFolder(`releases/${release}`, (folder) => {
    for (const name of readdirSync(tarballs)) unpackPackage(join(tarballs, name), folder);
  });
  return join(unpacked, "node_modules");
}

function unpackPackage(tarball: string, project: string): void {
  execFileSync("tar", ["-xzf", tarball, "-C", project]);
  const unpacked = join(project, "package");
  const { name } = JSON.parse(readFileSync(join(unpacked, "package.json"), "utf8"));
  const destination = join(project, "node_modules", name);
  mkdirSync(dirname(destination), { recursive: true });
  renameSync(unpacked, destination);
}
