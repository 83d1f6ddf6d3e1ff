import { existsSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { findUpMultipleSync, findUpSync } from "find-up";
import { globbySync } from "globby";
import picomatch from "picomatch";
import { parse as parseYaml } from "yaml";
import { readData } from "./data-file.js";
import { relativePath } from "./paths.js";

export const PNPM_WORKSPACE_FILE = "pnpm-workspace.yaml";

/** A folder whose package manager installs several packages with one lock file. */
export interface Workspace {
  root: string;
  /** Globs for the package.json of its members, from the root. */
  included: string[];
  excluded: string[];
}

interface Manifest {
  name: string;
  workspaces: string[] | { packages?: string[] };
}

/** The workspace that will count a package in this folder as its member, if there is one. */
export function workspaceThatIncludes(dir: string, manager: string): Workspace | undefined {
  const above = dirname(dir);
  const candidates = manager === "pnpm" ? pnpmWorkspaces(above) : manifestWorkspaces(above);
  return candidates.find(({ root, included, excluded }) => {
    const manifestPath = `${relativePath(root, dir)}/package.json`;
    return picomatch(included, { ignore: excluded })(manifestPath);
  });
}

/** pnpm reads only the nearest workspace file. */
function pnpmWorkspaces(cwd: string): Workspace[] {
  const path = findUpSync(PNPM_WORKSPACE_FILE, { cwd });
  if (!path) return [];
  const { packages } = readData<{ packages: string[] }>(path, parseYaml);
  return [workspaceAt(dirname(path), packages)];
}

/** npm, Yarn and Bun read the `workspaces` of every package.json above, nearest first. */
function manifestWorkspaces(cwd: string): Workspace[] {
  return findUpMultipleSync("package.json", { cwd }).map((path) => {
    const { workspaces } = readData<Manifest>(path);
    const globs = Array.isArray(workspaces) ? workspaces : workspaces?.packages;
    return workspaceAt(dirname(path), globs);
  });
}

function workspaceAt(root: string, globs: unknown): Workspace {
  const workspace: Workspace = { root, included: [], excluded: ["**/node_modules/**"] };
  if (!Array.isArray(globs)) return workspace;
  for (const glob of globs.map(String)) {
    const list = glob.startsWith("!") ? workspace.excluded : workspace.included;
    list.push(posix.join(glob.replace(/^!/, ""), "package.json"));
  }
  return workspace;
}

/** A name that no package of the workspace has, since a second of one name fails its install. */
export function unusedPackageName(wanted: string, { root, included, excluded }: Workspace): string {
  const members = globbySync(included, { cwd: root, ignore: excluded, absolute: true });
  const manifests = [join(root, "package.json"), ...members].filter((path) => existsSync(path));
  const taken = new Set(manifests.map((path) => readData<Manifest>(path).name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
  return name;
}
