import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Loader } from "esbuild";
import type { Bundled } from "../compile/bundler.js";
import { type CompileOptions, compile } from "../compile/compile.js";
import { findSources } from "../compile/sources.js";
import { asWarning, formatDiagnostic } from "../diagnostics/diagnostic.js";
import { UserError } from "../errors.js";
import { positionOf } from "../install/hooks-document.js";
import type { Plan, Request } from "../install/plan.js";
import { resolveTarget, type Target } from "../install/target.js";
import { count, print, printError, shortPath, table } from "../terminal.js";

export interface BuildOptions {
  cwd: string;
  input: string[];
  output: string;
  executable: string;
  loaders: Record<string, Loader>;
  sourcemap: boolean;
  pluginRoot?: boolean;
  stableNames?: boolean;
  worktrees?: boolean;
  check?: boolean;
}

export function prepareBuild(options: BuildOptions): {
  target: Target;
  compileOptions: CompileOptions;
} {
  const target = resolveTarget({ ...options, output: resolve(options.cwd, options.output) });
  return { target, compileOptions: { ...options, bundleFolder: target.bundleFolder } };
}

export async function build(options: BuildOptions): Promise<void> {
  await buildSources(await findSources(options.input, options.cwd), options);
}

export async function buildSources(
  sources: string[],
  options: BuildOptions,
  bundled?: Bundled,
): Promise<void> {
  const { cwd, executable, check } = options;
  const { target, compileOptions } = prepareBuild(options);
  // The writing half loads while esbuild works.
  const [
    { hooks, others, warnings },
    { install },
    { hasChanges, makePlan },
    { checkHooksDocument },
  ] = await Promise.all([
    compile(sources, compileOptions, bundled),
    import("../install/apply.js"),
    import("../install/plan.js"),
    import("../diagnostics/check-file.js"),
  ]);
  const stableNames = options.stableNames ?? target.mode === "plugin";
  const shouldRemove = (source: string): boolean => !existsSync(source) || others.includes(source);
  const request: Request = { target, hooks, shouldRemove, stableNames, executable };
  const plan = check ? makePlan(request) : await install(request);

  const output = shortPath(target.hooksPath, cwd);
  const ofFile = checkHooksDocument(plan.document, output).map(asWarning);
  printError(...[...warnings, ...target.warnings, ...ofFile].map(formatDiagnostic));
  if (check && hasChanges(plan)) {
    const stale = [...plan.steps.flat().map(({ path }) => path), ...plan.deletions].map((path) => [
      shortPath(path, cwd),
    ]);
    throw new UserError(
      [`${output} is stale. A build without --check would change:`, ...table(stale)].join("\n"),
    );
  }
  print(
    hasChanges(plan)
      ? `Built ${count(hooks.length, "hook")} into ${output}:`
      : `${output} is up to date:`,
  );
  print(...table(plan.built.map((built) => rowFor(built, cwd))));
  for (const { source, event } of plan.removed)
    print(`Removed the ${event} hook of ${basename(source)}: it has no source now.`);
  print(...reviewAdvice(plan, target, stableNames));
}

function rowFor({ hook, bundle }: Plan["built"][number], cwd: string): string[] {
  const size = `${(Buffer.byteLength(bundle.text) / 1000).toFixed(1)} kB`;
  return [
    hook.event,
    hook.settings.matcher || "*",
    shortPath(hook.source, cwd),
    shortPath(bundle.path, cwd),
    size,
  ];
}

function reviewAdvice(
  { toReview, records }: Plan,
  { mode }: Target,
  stableNames: boolean,
): string[] {
  if (toReview.length === 0) return [];
  const sources = new Map(records.map(({ command, source }) => [command, basename(source)]));
  const rows = toReview.map((entry) => [
    positionOf(entry),
    sources.get(entry.command) ?? `not ours: ${entry.command}`,
  ]);
  const how =
    mode === "plugin"
      ? "Install this build with `codex plugin add`, then review with /hooks in Codex or `codex-kit trust`."
      : "Review with /hooks in Codex, or with `codex-kit trust`. Then `codex-kit doctor` says whether they will run.";
  const onNames =
    "Each change to a hook's code asks for review again. --stable-names stops that, but changed code then runs unreviewed.";
  return [
    "",
    "Codex skips a new or changed hook until it is trusted. These need review:",
    ...table(rows),
    how,
    ...(stableNames ? [] : [onNames]),
  ];
}
