import {
  ancestors,
  attempt,
  codexHome,
  fs,
  isInside,
  paths,
  projectRoot,
} from "@codex-kit/protocol/internal";

const SYSTEM_CONFIGS = ["/etc/codex/config.toml", "/etc/codex/managed_config.toml"];

/** The setting that chooses a permission profile, or the start of a profile. */
const PERMISSION_SETTING = /^[ \t]*(?:["']?default_permissions\b|\[?[ \t]*permissions\.)/m;

/**
 * Puts a command into Codex's sandbox, under the user's permission profile. If there is none, the
 * command can write only in its working folder and in temporary ones, and has no network. A hook
 * runs outside the sandbox, so use this for any program that the model can edit or configure.
 *
 * @param cwd The folder in which the command will run.
 * @example
 * const [program, ...args] = inSandbox(["npm", "test"], root);
 * spawnSync(program, args, { cwd: root });
 */
export function inSandbox(command: readonly string[], cwd: string): [string, ...string[]] {
  // Naming a profile would replace the user's own, and with no profile at all nothing is writable.
  const profile = hasPermissionProfile(cwd, codexHome()) ? [] : ["-P", ":workspace"];
  return [findCodex(), "sandbox", ...profile, "--", ...command];
}

/** Whether a config.toml that Codex may read for this folder sets up a permission profile. */
export function hasPermissionProfile(cwd: string, home: string): boolean {
  const root = projectRoot(cwd);
  const folders = ancestors(paths.resolve(cwd)).filter((folder) => isInside(folder, root));
  const ofProject = folders.map((folder) => paths.join(folder, ".codex"));
  const files = [home, ...ofProject].map((folder) => paths.join(folder, "config.toml"));
  return [...files, ...SYSTEM_CONFIGS].some((file) => {
    const text = attempt(() => new TextDecoder().decode(fs.readFileSync(file)));
    return PERMISSION_SETTING.test(text ?? "");
  });
}

/** `codex` need not be on PATH, but a running Codex puts a link to itself there for its hooks. */
function findCodex(): string {
  for (const folder of process.env.PATH?.split(paths.delimiter) ?? []) {
    if (fs.existsSync(paths.join(folder, "codex"))) break;
    const link = paths.join(folder, "applypatch");
    if (fs.existsSync(link) && fs.lstatSync(link).isSymbolicLink()) return fs.realpathSync(link);
  }
  return "codex";
}
