import { resolve } from "node:path";
import type { InferredOptionTypes, Options } from "yargs";
import { BUNDLE_FLAGS } from "../../arguments/bundle-flags.js";
import { type CommandDefinition, usageError } from "../../arguments/command.js";
import { switchFlag, textFlag } from "../../arguments/flags.js";
import type { BuildSettings } from "../../install/manifest.js";
import type { BuildOptions } from "./command.js";

// No flag here has a `default`, since a flag that is left out may come from the last build.
const BUILD_FLAGS = {
  input: {
    alias: "i",
    type: "string",
    array: true,
    requiresArg: true,
    describe: "Globs of the hooks' sources (default: repeat the last build)",
  },
  output: { ...textFlag("The hooks.json to merge into"), alias: "o" },
  executable: textFlag(`${BUNDLE_FLAGS.executable.describe} (default: node)`),
  loader: BUNDLE_FLAGS.loader,
  "plugin-root": switchFlag("Build a plugin: commands start from ${PLUGIN_ROOT}"),
  pinned: switchFlag(
    'Run only the approved copy of every hook (default: of guards and "block" hooks)',
  ),
  "stable-names": switchFlag(
    "No hash in file names, so changed code needs no review (default in a plugin)",
  ),
  sourcemap: switchFlag("Write a source map beside each bundle (default: true)"),
  worktrees: switchFlag("Commands that also work from linked git worktrees"),
  resident: switchFlag(
    "Serve the hooks from a process that Codex keeps alive, until --no-resident",
  ),
  // As a boolean, yargs would read --check=1 as false, and the build would write.
  check: { describe: "Write nothing, and fail if the output is stale", coerce: parseCheck },
  watch: switchFlag("Build again on every change"),
  scaffold: textFlag("Make a new project in this folder instead"),
  hooks: textFlag("With --scaffold: the events, as A,B"),
  target: textFlag("With --scaffold: project, user or plugin"),
} as const satisfies Record<string, Options>;

type BuildFlags = InferredOptionTypes<typeof BUILD_FLAGS> & { cwd: string; _: unknown[] };

export const DEFAULT_SETTINGS = {
  executable: BUNDLE_FLAGS.executable.default,
  loaders: {},
  sourcemap: true,
};

const EXAMPLE = '-i "src/**/*.ts" -o .codex/hooks.json';

export const buildCommand: CommandDefinition = (program, choose) => {
  program.command(
    ["build", "$0"],
    "Compile hooks and merge them into a hooks.json",
    BUILD_FLAGS,
    choose((flags) => runBuild(flags)),
  );
};

/** Only `--no-check`, which arrives as false, lets a build write. */
function parseCheck(given: unknown): boolean {
  const values = [given].flat().filter((value) => value !== false);
  const unclear = values.find((value) => !/^(true|1|yes|on)$/i.test(String(value)));
  if (unclear !== undefined) {
    throw new Error(`--check takes no value, and got "${unclear}". Leave it out to build.`);
  }
  return values.length > 0;
}

async function runBuild(flags: BuildFlags): Promise<unknown> {
  // yargs lets anything through that follows `--`, and that could be a --check.
  const stray = flags._.find((argument) => argument !== "build");
  if (stray !== undefined) throw usageError(`Unknown argument: ${stray}`);

  if (flags.scaffold) return runScaffold(flags.scaffold, flags);
  if (flags.hooks) throw usageError("--hooks goes with --scaffold DIR.");
  if (flags.target) throw usageError("--target goes with --scaffold DIR.");
  if (flags.check && flags.watch) throw usageError("Pass --check or --watch, not both.");

  const options = await buildOptionsFrom(flags);
  if (flags.watch) {
    const { watch } = await import("./watch.js");
    return watch(options);
  }
  const { build } = await import("./command.js");
  return build(options);
}

async function runScaffold(dir: string, flags: BuildFlags): Promise<void> {
  const { cwd, hooks, output, target } = flags;
  if (flags.input || flags.check || flags.watch || flags.resident) {
    throw usageError("--scaffold takes only --hooks, --target and -o.");
  }
  const command = await import("./scaffold.js");
  return command.runScaffold({ cwd, dir, hooks, output, target });
}

async function buildOptionsFrom(flags: BuildFlags): Promise<BuildOptions> {
  const base = flags.input?.length ? await newBuild(flags.input, flags) : await lastBuild(flags);
  return {
    ...base,
    cwd: flags.cwd,
    check: flags.check,
    executable: flags.executable ?? base.executable,
    loaders: { ...base.loaders, ...flags.loader },
    sourcemap: flags.sourcemap ?? base.sourcemap,
    pluginRoot: flags["plugin-root"] ?? base.pluginRoot,
    stableNames: flags["stable-names"] ?? base.stableNames,
    pinned: flags.pinned ?? base.pinned,
    worktrees: flags.worktrees ?? base.worktrees,
    resident: flags.resident ?? base.resident,
  };
}

async function newBuild(
  input: string[],
  { output, cwd }: BuildFlags,
): Promise<BuildSettings & { output: string }> {
  if (!output) throw usageError(`A build needs both, as in: ${EXAMPLE}`);
  const { lastSettings } = await import("../../install/last-build.js");
  // A script that spells out its flags must not undo this choice, which would cost the hooks their trust.
  const resident = lastSettings(resolve(cwd, output), cwd)?.resident;
  return { ...DEFAULT_SETTINGS, input, output, resident };
}

async function lastBuild(flags: BuildFlags): Promise<BuildSettings & { output: string }> {
  const { findLastOutput, lastSettings } = await import("../../install/last-build.js");
  const output = flags.output ? resolve(flags.cwd, flags.output) : await findLastOutput(flags.cwd);
  const settings = output && lastSettings(output, flags.cwd);
  if (!output || !settings) {
    throw usageError(`There is no earlier build to repeat. A build needs both, as in: ${EXAMPLE}`);
  }
  return { ...settings, output };
}
