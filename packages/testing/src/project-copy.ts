import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { isTemplateName, secretFileKind } from "@codex-kit/hooks/internal";
import { gitRootOf, ignoredByGit, isInside, runGit } from "@codex-kit/protocol/internal";
import type { Sandbox } from "./driver/sandbox.js";

/** What to leave out of a copy. */
export interface Exclusions {
  /** Names of files and folders, at any depth. */
  names: readonly string[];
  /** Undefined means: as far as git can tell, and otherwise by the names of secret files. */
  gitIgnored: boolean | undefined;
}

/**
 * Copies a project into the sandbox, and returns the copy's path. The copy gets a new git
 * repository, so that no remote or linked checkout of the real one is in reach. It lies at the same
 * depth in that repository, so that commands which start from git's root still work.
 */
export function copyProject(project: string, sandbox: Sandbox, exclusions: Exclusions): string {
  const source = fs.realpathSync(project);
  const copy = join(sandbox.project, relative(gitRootOf(source) ?? source, source));
  const skippedNames = new Set([".git", ...exclusions.names]);
  // The sandbox lies inside the project if the temporary folder does.
  const skippedPaths = new Set([sandbox.root]);
  const asksGit = exclusions.gitIgnored ?? isKeptByGit(source);
  const goesByName = exclusions.gitIgnored === undefined && !asksGit;

  function entriesToCopy(folder: string): fs.Dirent[] {
    // A submodule or a nested repository has ignore rules of its own.
    const hasOwnRules = folder === source || fs.existsSync(join(folder, ".git"));
    if (asksGit && hasOwnRules) {
      for (const path of ignoredPathsUnder(folder)) skippedPaths.add(path);
    }
    if (folder === source && skippedPaths.has(folder)) return [];
    return fs
      .readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !skippedNames.has(name) && !isLeftOut(join(folder, name)));
  }

  function isLeftOut(path: string): boolean {
    // The hooks under test are needed, also in a project that does not commit them.
    const isOfHooks = relative(source, path).split(sep).includes(".codex");
    if (goesByName || (asksGit && isOfHooks)) return path === sandbox.root || isSecretFile(path);
    return skippedPaths.has(path);
  }

  function copyFolder(folder: string): void {
    fs.mkdirSync(join(copy, folder), { recursive: true });
    for (const entry of entriesToCopy(join(source, folder))) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) copyFolder(path);
      else copyFile(source, copy, path);
    }
  }

  copyFolder("");
  execFileSync("git", ["init", "--quiet", sandbox.project], { env: sandbox.env, stdio: "pipe" });
  return copy;
}

/**
 * No link in the copy may lead out of it, or a command could write to the user's files. So a link to
 * a file outside becomes a copy of that file, and a link to a folder outside is left out.
 */
function copyFile(source: string, copy: string, path: string): void {
  const original = join(source, path);
  const isBrokenLink = !fs.existsSync(original);
  if (isBrokenLink) return;
  const target = fs.realpathSync(original);
  const isLinkInside = target !== original && isInside(target, source);
  if (isLinkInside) {
    fs.symlinkSync(join(copy, relative(source, target)), join(copy, path));
  } else if (fs.statSync(target).isFile()) {
    fs.copyFileSync(target, join(copy, path), fs.constants.COPYFILE_FICLONE);
  }
}

function isKeptByGit(folder: string): boolean {
  return gitRootOf(folder) !== undefined && ignoredByGit([folder], folder).length === 0;
}

function isSecretFile(path: string): boolean {
  const name = basename(path).toLowerCase();
  return secretFileKind(name) !== undefined && !isTemplateName(name);
}

/** The absolute paths that git ignores under a folder. An ignored folder stands for all it holds. */
function ignoredPathsUnder(folder: string): string[] {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const git = runGit(args, { cwd: folder, maxBuffer: Infinity });
  // Copying everything instead would hand over the very files that the caller wants left out.
  if (git.status !== 0) {
    const reason = git.error?.message ?? git.stderr.trim();
    throw new Error(
      `The project is not copied, because git cannot list what it ignores in ${folder}: ${reason}\nWith excludeGitIgnored: false, every file is copied.`,
    );
  }
  const paths = git.stdout.split("\0").filter(Boolean);
  return paths.map((path) => resolve(folder, path));
}
