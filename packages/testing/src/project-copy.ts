import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Sandbox } from "./driver/sandbox.js";

/**
 * Copies a project into the sandbox, and returns the copy's path. It gets a new git repository, so that no remote or
 * linked checkout of the real one is in reach, at the same depth, so that commands built from git's root still work.
 */
export function copyProject(project: string, sandbox: Sandbox, exclude: readonly string[]): string {
  const source = fs.realpathSync(project);
  const copy = join(sandbox.project, relative(gitRootOf(source) ?? source, source));
  const copyFolder = (folder: string): void => {
    fs.mkdirSync(join(copy, folder), { recursive: true });
    for (const entry of fs.readdirSync(join(source, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (
        entry.name === ".git" ||
        exclude.includes(entry.name) ||
        join(source, path) === sandbox.root
      )
        continue;
      if (entry.isDirectory()) copyFolder(path);
      else copyFile(source, copy, path);
    }
  };
  copyFolder("");
  execFileSync("git", ["init", "--quiet", sandbox.project], { env: sandbox.env, stdio: "pipe" });
  return copy;
}

/** No link in the copy may lead out of it, or a command could write to the user's files. */
function copyFile(source: string, copy: string, path: string): void {
  if (!fs.existsSync(join(source, path))) return;
  const real = fs.realpathSync(join(source, path));
  const target = relative(source, real);
  const isInside = target.split(sep)[0] !== ".." && !isAbsolute(target);
  if (isInside && target !== path) fs.symlinkSync(join(copy, target), join(copy, path));
  else if (fs.statSync(real).isFile())
    fs.copyFileSync(real, join(copy, path), fs.constants.COPYFILE_FICLONE);
}

function gitRootOf(folder: string): string | undefined {
  if (fs.existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : gitRootOf(dirname(folder));
}

/** A mark for each file, by relative path, that changes when the file does. */
export function fileMarks(
  root: string,
  folder = "",
  marks = new Map<string, string>(),
): Map<string, string> {
  for (const entry of fs.readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.name === ".git") continue;
    if (entry.isDirectory()) fileMarks(root, path, marks);
    else {
      const { size, mtimeNs } = fs.lstatSync(join(root, path), { bigint: true });
      marks.set(path, `${size} ${mtimeNs}`);
    }
  }
  return marks;
}
