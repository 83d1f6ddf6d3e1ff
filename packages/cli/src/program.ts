import { readFileSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import yargs, { type InferredOptionTypes } from "yargs";
import { EXIT_USAGE, UserError } from "./errors.js";
import { BUILD_FLAGS, BUNDLE_FLAGS, CODEX_FLAGS, switchFlag, textFlag } from "./flags.js";

function usageError(message: string): UserError {
  return new UserError(`${message}\nSee codex-kit --help.`, EXIT_USAGE);
}

function inFolder<Flags extends { cwd: string; folder?: string; codex?: string }>(
  flags: Flags,
): Flags {
  const { cwd, folder = ".", codex } = flags;
  return {
    ...flags,
    cwd: realpathSync(resolve(cwd, folder)),
    codex: codex && /[\\/]/.test(codex) ? resolve(cwd, codex) : codex,
  };
}

/** Returns the exit code. Each command is loaded only when it is chosen, since loading is most of a short run. */
export async function runProgram(args: string[], cwd: string): Promise<number> {
  let chosen: (() => Promise<unknown>) | undefined;
  const choose =
    <Flags>(command: (flags: Flags & { cwd: string }) => Promise<unknown>) =>
    (flags: Flags): void => {
      chosen = () => command({ ...flags, cwd });
    };
  yargs(args)
    .scriptName("codex-kit")
    .command(
      ["build", "$0"],
      "Compile hooks and merge them into a hooks.json",
      BUILD_FLAGS,
      choose(runBuild),
    )
    .command(
      "run <source> [file]",
      "Try one hook, and show what Codex would make of its answer",
      (command) =>
        command
          .positional("source", {
            type: "string",
            demandOption: true,
            describe: "The hook's source",
          })
          .positional("file", {
            type: "string",
            describe: "An input as JSON, or a log to replay (default: stdin, else a sample)",
          })
          .options({
            command: textFlag("A Bash command to ask the hook about; it is not run"),
            sample: switchFlag("Use a sample input, and leave stdin unread"),
            call: {
              type: "number",
              requiresArg: true,
              describe: "Which call of a log, from 1 (default: the last)",
            },
            json: switchFlag("Print the result as JSON"),
            ...BUNDLE_FLAGS,
          })
          .conflicts({ command: ["file", "sample"], sample: "file" }),
      choose(async (flags) => (await import("./commands/run.js")).run(flags)),
    )
    .command(
      "doctor",
      "Say whether the hooks that Codex would load here will run",
      { ...CODEX_FLAGS, json: switchFlag("Print the findings as JSON") },
      choose(async (flags) => (await import("./commands/doctor.js")).doctor(inFolder(flags))),
    )
    .command(
      "trust",
      "Review our hooks, and record trust in Codex",
      {
        ...CODEX_FLAGS,
        all: switchFlag("Other tools' hooks too"),
        yes: { ...switchFlag("Do not ask"), alias: "y" },
      },
      choose(async (flags) => (await import("./commands/trust.js")).trust(inFolder(flags))),
    )
    .command(
      "remove [sources..]",
      "Take our hooks out of a hooks.json",
      (command) =>
        command
          .positional("sources", {
            type: "string",
            array: true,
            default: [],
            describe: "Their paths or names",
          })
          .options({
            output: {
              ...textFlag("The hooks.json (default: the project's .codex/hooks.json)"),
              alias: "o",
            },
            all: switchFlag("Every hook that we built"),
            purge: switchFlag("Delete removed hooks' bundles too"),
          }),
      choose(async (flags) => (await import("./commands/remove.js")).remove(flags)),
    )
    .command(
      "report [file]",
      "Summarise the output of codex exec --json",
      (command) =>
        command
          .positional("file", { type: "string", describe: "Default: stdin" })
          .options({
            json: switchFlag("Print the summary as JSON"),
            answer: switchFlag("Print only the answer"),
          })
          .conflicts("json", "answer")
          .epilog("Exit codes: 0 completed, 1 failed, 2 incomplete, 3 unreadable."),
      choose(async (flags) => (await import("./commands/report.js")).report(flags)),
    )
    .version(JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version)
    .alias({ h: "help", v: "version" })
    .parserConfiguration({ "dot-notation": false })
    .detectLocale(false)
    .wrap(Math.min(process.stdout.columns ?? 120, 120))
    .strict()
    .exitProcess(false)
    .fail((message, error) => {
      throw usageError(message ?? error.message);
    })
    .parseSync();
  const result = await chosen?.();
  return typeof result === "number" ? result : 0;
}

async function runBuild(
  flags: InferredOptionTypes<typeof BUILD_FLAGS> & { cwd: string },
): Promise<unknown> {
  const { cwd, input, output, check, watch, executable, sourcemap, worktrees } = flags;
  if (flags.scaffold) {
    if (input || check || watch) throw usageError("--scaffold takes only --hooks and -o.");
    return (await import("./commands/scaffold.js")).runScaffold({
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
    ? (await import("./commands/watch.js")).watch(options)
    : (await import("./commands/build.js")).build(options);
}
