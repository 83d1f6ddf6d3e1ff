// Moves a project of hooks to this version. It changes how the project gets our packages and builds
// with them, and never its sources.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { realPathOf } from "@codex-kit/protocol/internal";
import { parseDocument } from "yaml";
import { readData, readText } from "./data-file.js";
import { chooseDependencies, type Dependencies, withoutOverrides } from "./dependencies.js";
import { ScaffoldError, StepError } from "./errors.js";
import { runManager } from "./install/run-manager.js";
import { type Manifest, ourSpecifiers, withDependencies, withoutOurs } from "./manifest.js";
import { listedFrom } from "./next-steps.js";
import { INSTALLS, type Tooling, toolingFor } from "./package-manager.js";
import { relativePath } from "./paths.js";
import { print, printable } from "./terminal.js";
import { PNPM_WORKSPACE_FILE } from "./workspace.js";

/** What scaffolds passed before there were pinned hooks. Any branch's code ran with these. */
const UNPINNED_FLAGS = " --stable-names --worktrees";
const VENDORED = /^file:(?:\.\/)?(vendor\/[\w.-]+\.tgz)$/;

export interface UpgradeOptions {
  dir: string;
  from?: string;
  install?: boolean;
}

/** Returns the closing message. Running it twice does no harm. */
export async function upgrade(options: UpgradeOptions): Promise<string> {
  const cwd = realPathOf(resolve("."));
  const dir = realPathOf(resolve(options.dir));
  const manifestPath = join(dir, "package.json");
  const manifest = existsSync(manifestPath) ? readData<Manifest>(manifestPath) : {};
  const oldSpecifiers = ourSpecifiers(manifest);
  if (oldSpecifiers.length === 0) {
    throw new ScaffoldError(
      `${dir} has no package.json that depends on codex-kit. Name the folder that holds the hooks' sources.`,
    );
  }

  const tooling = await toolingFor(dir);
  let dependencies = chooseDependencies(options.from && resolve(options.from));
  if (tooling.workspace) dependencies = await withoutOverrides(dependencies);

  // In this order, a project whose upgrade is cut off still has every tarball that it names.
  writeTarballs(dir, dependencies);
  if (!tooling.workspace) rewritePnpmOverrides(dir, dependencies);
  rewriteJson(manifestPath, withPinnedScripts(withDependencies(manifest, dependencies)));
  removeTarballs(dir, oldSpecifiers, dependencies);

  const summary = `Moved ${relativePath(cwd, dir)} to this version of codex-kit. Its sources are unchanged.`;
  const { manager } = tooling;
  const trust = `${manager} run trust    # Codex skips a changed hook until you trust it`;
  if (!options.install) {
    const steps = [`${manager} install`, `${manager} run build`, trust];
    return printable([summary, "", "Next:", ...listedFrom(cwd, dir, steps)]);
  }
  print(summary);
  await installAndBuild(dir, tooling);
  return printable(["", "Commit the changes. One step remains:", ...listedFrom(cwd, dir, [trust])]);
}

function writeTarballs(dir: string, { tarballs }: Dependencies): void {
  for (const [name, content] of Object.entries(tarballs)) {
    const path = join(dir, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

function removeTarballs(dir: string, specifiers: string[], { tarballs }: Dependencies): void {
  for (const specifier of specifiers) {
    const name = VENDORED.exec(specifier)?.[1];
    if (name && !Object.hasOwn(tarballs, name)) rmSync(join(dir, name), { force: true });
  }
}

function rewritePnpmOverrides(dir: string, { overrides }: Dependencies): void {
  const path = join(dir, PNPM_WORKSPACE_FILE);
  if (!existsSync(path)) return;
  const settings = parseDocument(readText(path));
  const others = withoutOurs(settings.toJS()?.overrides);
  settings.set("overrides", { ...others, ...overrides });
  writeFileSync(path, settings.toString());
}

function withPinnedScripts(manifest: Manifest): Manifest {
  const scripts = Object.entries(manifest.scripts ?? {}).map(([name, command]) => [
    name,
    command.replace(UNPINNED_FLAGS, " --pinned"),
  ]);
  return { ...manifest, scripts: Object.fromEntries(scripts) };
}

/** Keeps the file's indentation and line ends, so that the diff shows only what changed. */
function rewriteJson(path: string, value: unknown): void {
  const before = readText(path);
  const indent = /^[ \t]+/m.exec(before)?.[0] ?? "  ";
  const text = `${JSON.stringify(value, null, indent)}\n`;
  writeFileSync(path, before.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
}

async function installAndBuild(dir: string, { manager, workspace }: Tooling): Promise<void> {
  const calls = [
    { ...INSTALLS[manager], cwd: workspace?.root ?? dir },
    { args: ["run", "build"], cwd: dir },
  ];
  for (const call of calls) {
    const failure = await runManager(manager, call);
    if (failure) {
      throw new StepError(
        `The upgrade is not finished: ${failure}. Fix that and run the same command again.`,
      );
    }
  }
}
