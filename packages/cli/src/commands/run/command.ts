import { rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { codexTimeout } from "@codex-kit/hooks/internal";
import { judgeHook } from "@codex-kit/protocol";
import { jsonObjectIn } from "@codex-kit/protocol/internal";
import type { Loader } from "esbuild";
import { compile } from "../../compile/compile.js";
import type { CompiledHook } from "../../compile/compiled-hook.js";
import { matchesInput } from "../../diagnostics/check-matcher.js";
import { formatDiagnostic } from "../../diagnostics/diagnostic.js";
import { UserError } from "../../errors.js";
import { isFile, makeTemporaryFolder } from "../../files.js";
import { handlerFor } from "../../install/handler.js";
import { print, printError, printJson } from "../../terminal.js";
import { callCommand } from "./call-command.js";
import { describeCall, type Trial } from "./describe-call.js";
import { chooseInput, type InputOptions } from "./input.js";

const BUNDLE_NAME = "hook.mjs";

export interface RunOptions extends InputOptions {
  source: string;
  executable: string;
  loader?: Record<string, Loader>;
  json?: boolean;
}

/** Exits with 1 when Codex would mark the hook as failed. A deny is a hook that works. */
export async function run(options: RunOptions): Promise<number> {
  const bundleFolder = makeTemporaryFolder("run");
  try {
    const hook = await buildInto(bundleFolder, options);
    const trial = await tryHook(hook, bundleFolder, options);
    const { matches, verdict, call } = trial;
    if (options.json) printJson({ event: hook.event, matches, verdict, ...call });
    else print(...describeCall(hook, trial));
    return verdict.status === "failed" ? 1 : 0;
  } finally {
    rmSync(bundleFolder, { recursive: true, force: true });
  }
}

async function buildInto(bundleFolder: string, options: RunOptions): Promise<CompiledHook> {
  const { cwd, loader: loaders = {} } = options;
  const source = resolve(cwd, options.source);
  if (!isFile(source)) {
    throw new UserError(`${options.source} is not a file. Give the source of one hook.`);
  }

  const compilation = await compile([source], { cwd, bundleFolder, sourcemap: true, loaders });
  printError(...compilation.warnings.map(formatDiagnostic));
  const hook = compilation.hooks[0] as CompiledHook;
  writeFileSync(join(bundleFolder, BUNDLE_NAME), hook.code);
  writeFileSync(join(bundleFolder, `${BUNDLE_NAME}.map`), hook.map ?? "");
  return hook;
}

async function tryHook(
  hook: CompiledHook,
  bundleFolder: string,
  options: RunOptions,
): Promise<Trial> {
  const { event, settings } = hook;
  const location = { hooksPath: "hooks.json", bundleFolder };
  const handler = handlerFor(hook, BUNDLE_NAME, location, options.executable);
  const { text, origin } = await chooseInput(event, options);

  const timeoutMs = codexTimeout(event, settings);
  const call = await callCommand(handler, text, { cwd: options.cwd, timeoutMs });
  const verdict = judgeHook(event, call);
  if (call.timedOut) verdict.error = "the hook timed out";
  return { origin, matches: await isMatched(hook, text), verdict, call };
}

async function isMatched({ event, settings }: CompiledHook, stdin: string): Promise<boolean> {
  const input = jsonObjectIn(stdin);
  // Codex sends only objects, so the matcher has nothing to say about any other input.
  if (!input) return true;
  return matchesInput(event, settings.matcher, input);
}
