import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type CompileOptions, compile } from "../../compile/compile.js";
import { bundleStem, findSources } from "../../compile/sources.js";
import { TextStore } from "../../compile/text-store.js";
import { checkHooksDocument } from "../../diagnostics/check-file.js";
import { asWarning, type Diagnostic, formatDiagnostic } from "../../diagnostics/diagnostic.js";
import { UserError } from "../../errors.js";
import { install } from "../../install/apply.js";
import type { BuiltHook } from "../../install/built-hook.js";
import { positionOf } from "../../install/hooks-document.js";
import { settingsToRecord } from "../../install/last-build.js";
import type { BuildSettings } from "../../install/manifest.js";
import { hasChanges, makePlan, type Plan } from "../../install/plan.js";
import type { Request } from "../../install/request.js";
import { resolveTarget, type Target } from "../../install/target.js";
import { bundleServer } from "../../resident/bundle-server.js";
import { checkResidentInput, refuseUnloadedTarget } from "../../resident/check-resident.js";
import { describeServerChange } from "../../resident/wording.js";
import { print, printError } from "../../terminal.js";
import { table } from "../../text/layout.js";
import { count, shortPath } from "../../text/phrases.js";

import { offerUpdates } from "./offer-updates.js";

export interface BuildOptions extends BuildSettings {
  cwd: string;
  output: string;
  check?: boolean;
  /** For a caller that goes on to ask for trust itself. */
  omitsReviewAdvice?: boolean;
}

/** How `--watch` follows a build. */
export interface BuildObserver {
  /** Hears of each file that goes into a bundle, before the file is read. */
  onInput(path: string): void;
  /** Runs just before anything is written, and can call the build off by throwing. */
  beforeWriting(): Promise<void>;
}

export async function build(options: BuildOptions): Promise<void> {
  const plan = await buildSources(await findSources(options.input, options.cwd), options);
  if (!options.check) await offerUpdates(plan);
}

export async function buildSources(
  sources: string[],
  options: BuildOptions,
  observer?: BuildObserver,
): Promise<Plan> {
  const { cwd, check, loaders, sourcemap } = options;
  const target = resolveTarget({ ...options, output: resolve(cwd, options.output) });
  if (options.resident) refuseUnloadedTarget(target);
  const store = new TextStore();
  try {
    const { hooks, others, warnings } = await compile(sources, {
      cwd,
      loaders,
      sourcemap,
      store,
      bundleFolder: target.bundleFolder,
      onInput: observer?.onInput,
      pins: pinsFor(target, options),
    });
    if (options.resident) warnings.push(...hooks.flatMap((hook) => checkResidentInput(hook, cwd)));
    const request: Request = {
      target,
      hooks,
      shouldRemove: (source) => !existsSync(source) || others.includes(source),
      // Where no copy can be kept, --pinned still keeps a hook on when its code changes.
      stableNames: options.pinned || (options.stableNames ?? target.mode === "plugin"),
      executable: options.executable,
      serverCode: options.resident ? await bundleServer() : undefined,
      settings: settingsToRecord(options, cwd, target.hooksPath),
      // Other flags that give the same output neither fail a check nor make a watcher write.
      alwaysRecordSettings: !check && !observer,
    };
    const plan = check ? makePlan(request) : await install(request, observer?.beforeWriting);

    const output = shortPath(target.hooksPath, cwd);
    printWarnings([...warnings, ...target.warnings], plan, output);
    if (check && hasChanges(plan)) throw staleError(plan, output, cwd);
    print(...describeResult(plan, output, cwd));
    if (!options.omitsReviewAdvice) print(...reviewAdvice(plan, request));
    return plan;
  } finally {
    store.close();
  }
}

/** Only a repository has a place for copies that no branch changes. */
function pinsFor({ mode }: Target, { pinned }: BuildOptions): CompileOptions["pins"] {
  if (mode !== "codex-local") return "none";
  return pinned ? "all" : "fail-closed";
}

/** A fault in someone else's entry does not stop our build, so it is only a warning here. */
function printWarnings(warnings: Diagnostic[], { document }: Plan, output: string): void {
  const inFile = checkHooksDocument(document, output).map(asWarning);
  printError(...[...warnings, ...inFile].map(formatDiagnostic));
}

function staleError({ steps, deletions }: Plan, output: string, cwd: string): UserError {
  const paths = [...steps.flat().map(({ path }) => path), ...deletions];
  const listing = table(paths.map((path) => [shortPath(path, cwd)]));
  const heading = `${output} is stale. A build without --check would change:`;
  return new UserError([heading, ...listing].join("\n"));
}

function describeResult(plan: Plan, output: string, cwd: string): string[] {
  const heading = hasChanges(plan)
    ? `Built ${count(plan.built.length, "hook")} into ${output}:`
    : `${output} is up to date:`;
  const lines = [heading, ...table(plan.built.map((built) => rowFor(built, cwd)))];
  for (const { source, event } of plan.removed) {
    lines.push(`Removed the ${event} hook of ${basename(source)}: no source gives it now.`);
  }
  for (const path of plan.settled) {
    lines.push(`Settled the merge conflict in ${shortPath(path, cwd)}. Stage it with git add.`);
  }
  return [...lines, ...describeServerChange(plan.serverChange, cwd)];
}

function rowFor({ hook, bundle, bytes }: BuiltHook, cwd: string): string[] {
  return [
    hook.event,
    hook.settings.matcher || "*",
    shortPath(hook.source, cwd),
    shortPath(bundle.path, cwd),
    `${(bytes / 1000).toFixed(1)} kB`,
  ];
}

function reviewAdvice({ toReview, records, built }: Plan, { target }: Request): string[] {
  if (toReview.length === 0 || target.scope === "managed") return [];
  const sources = new Map(records.map(({ command, source }) => [command, basename(source)]));
  const rows = toReview.map((entry) => [
    positionOf(entry),
    sources.get(entry.identity) ?? `not ours: ${entry.command}`,
  ]);
  const lines = [
    "",
    "Codex skips a new or changed hook until it is trusted. These need review:",
    ...table(rows),
  ];

  if (target.mode === "plugin") {
    lines.push(
      "Install this build with `codex plugin add`, then review with /hooks in Codex or `codex-kit trust`.",
    );
  } else {
    lines.push(
      "Review with /hooks in Codex, or with `codex-kit trust`. Then `codex-kit doctor` says whether they will run.",
    );
  }
  if (
    built.some(
      ({ hook, bundle }) => basename(bundle.path) !== `${bundleStem(hook.source, hook.part)}.mjs`,
    )
  ) {
    lines.push(
      "A hook with a hashed name is skipped after each change to its code, until its next review. With --pinned it stays on.",
    );
  }
  return lines;
}
