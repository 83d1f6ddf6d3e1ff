import { fs, paths } from "@codex-kit/protocol/internal";

/**
 * The root of the project in which Codex was started. An input's `cwd` is not always that: Codex may start in a
 * sub-folder, and newer versions put a command's own working folder there, which the model chooses.
 *
 * @param from Where to start looking. Default: this process's folder, which for a hook is the session's.
 * @returns The nearest folder with `.git`, else the nearest with `.codex` below the home folder, else `from`.
 */
export function projectRoot(from: string = process.cwd()): string {
  let outermost = paths.resolve(from);
  const folders = [outermost];
  while (paths.dirname(outermost) !== outermost) {
    outermost = paths.dirname(outermost);
    folders.push(outermost);
  }
  const has = (folder: string, name: string): boolean => fs.existsSync(paths.join(folder, name));
  const home = process.getBuiltinModule("node:os").homedir();
  return (
    folders.find((folder) => has(folder, ".git")) ??
    folders.find((folder) => folder !== home && has(folder, ".codex")) ??
    paths.resolve(from)
  );
}
