import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CACHE } from "./paths.js";

/**
 * Returns a folder under `.cache`, which `fill` makes on first use. It fills a temporary folder
 * that is then renamed, so that test files which run in parallel never see half of the content.
 */
export function cachedFolder(name: string, fill: (emptyFolder: string) => void): string {
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;

  mkdirSync(dirname(folder), { recursive: true });
  const staging = mkdtempSync(`${folder}-`);
  try {
    fill(staging);
    renameSync(staging, folder);
  } catch (error) {
    // The rename fails if another process made the folder first, and its copy is as good as ours.
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return folder;
}

/** The `node_modules` folder of a cached install of one package, given as `NAME@VERSION`. */
export function cachedPackage(name: string, specifier: string): string {
  const installed = cachedFolder(name, (folder) => {
    writeFileSync(join(folder, "package.json"), "{}");
    const args = ["install", "--prefix", folder, "--no-audit", "--no-fund", specifier];
    execFileSync("npm", args, { cwd: folder, stdio: "pipe" });
  });
  return join(installed, "node_modules");
}
