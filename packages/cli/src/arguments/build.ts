import type { InferredOptionTypes, Options } from "yargs";
import { BUNDLE_FLAGS } from "./bundle-flags.js";
import { type CommandDefinition, usageError } from "./command.js";
import { switchFlag, textFlag } from "./flags.js";

const BUILD_FLAGS = {
  input: {
    alias: "i",
    type: "string",
    array: true,
    requiresArg: true,
    describe: "Globs of the hooks' sources",
  },
  output: { ...textFlag("The hooks.json to merge into"), alias: "o" },
  ...BUNDLE_FLAGS,
  "plugin-root": switchFlag("Build a plugin: commands start from ${PLUGIN_ROOT}"),
  "stable-names": switchFlag(
    "No hash in file names, so changed code needs no review (default in a plugin)",
  ),
  sourcemap: { ...switchFlag("Write a source map beside each bundle"), default: true },
  worktrees: switchFlag("Commands that also work from linked git worktrees"),
  check: switchFlag("Write nothing, and fail if the output is stale"),
  watch: switchFlag("Build again on every change"),
  scaffold: textFlag("Make a new project in this folder instead"),
  hooks: textFlag("With --scaffold: the events, as A,B"),
} as const satisfies Record<string, Options>;

export const buildCommand: CommandDefinition = (program, choose) => {
  program.command(
    ["build", "$0"],
    "Compile hooks and merge them into a hooks.json",
    BUILD_FLAGS,
    choose(runBuild),
  );
};

async function runBuild(
  flags: InferredOptionTypes<typeof BUILD_FLAGS> & { cwd: string },
): Promise<unknown> {
  const { cwd, input, output, check, watch, executable, sourcemap, worktrees } = flags;
  if (flags.scaffold) {
    if (input || check || watch) throw usageError("--scaffold takes only --hooks and -o.");
    return (await import("../commands/scaffold.js")).runScaffold({
      cwd,
      dir: flags.scaffold,
      hooks: flags.hooks,
      output,
    });
  }
  if (flags.hooks) throw usageError("--hooks goes with --scaffold DIR.");
  if (!input?.length || !output)
    throw usageError('A build needs both, as in: -i "src/**/*.ts" -o .codex/hooks.json');
  if (check && watch) throw usageError("Pass --check or --watch, not both.");
  const options = {
    ...{ cwd, input, output, check, executable, sourcemap, worktrees },
    loaders: flags.loader ?? {},
    pluginRoot: flags["plugin-root"],
    stableNames: flags["stable-names"],
  };
  return watch
    ? (await import("../commands/watch.js")).watch(options)
    : (await import("../commands/build.js")).build(options);
}
