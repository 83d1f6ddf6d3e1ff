import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { HOOK_EVENTS, judgeHook, type Verdict } from "@codex-kit/protocol";
import type { Loader } from "esbuild";
import { type CompiledHook, compile, effectiveTimeout } from "../compile/compile.js";
import { matcherTest } from "../diagnostics/check-matcher.js";
import { formatDiagnostic } from "../diagnostics/diagnostic.js";
import { UserError } from "../errors.js";
import { isFile } from "../files.js";
import { handlerFor } from "../install/handler.js";
import { type Call, callCommand } from "../run/call-command.js";
import { chooseInput, type InputOptions } from "../run/input.js";
import { indented, print, printError, printJson, table } from "../terminal.js";

export interface RunOptions extends InputOptions {
  source: string;
  executable: string;
  loader?: Record<string, Loader>;
  json?: boolean;
}

/** Exits 1 when Codex would mark the hook as failed. A deny is a hook that works. */
export async function run(options: RunOptions): Promise<number> {
  const { cwd, executable } = options;
  const source = resolve(cwd, options.source);
  if (!isFile(source))
    throw new UserError(`${options.source} is not a file. Give the source of one hook.`);
  const bundleFolder = realpathSync(mkdtempSync(join(tmpdir(), "codex-kit-run-")));
  try {
    const { hooks, warnings } = await compile([source], {
      cwd,
      bundleFolder,
      sourcemap: true,
      loaders: options.loader ?? {},
    });
    const hook = hooks[0] as CompiledHook;
    printError(...warnings.map(formatDiagnostic));
    writeFileSync(join(bundleFolder, "hook.mjs"), hook.code);
    writeFileSync(join(bundleFolder, "hook.mjs.map"), hook.map ?? "");
    const handler = handlerFor(
      hook,
      "hook.mjs",
      { hooksPath: "hooks.json", bundleFolder },
      executable,
    );

    const input = await chooseInput(hook.event, options);
    const call = await callCommand(
      handler,
      input.text,
      cwd,
      effectiveTimeout(hook.event, hook.settings),
    );
    const verdict = {
      ...judgeHook(hook.event, call),
      ...(call.timedOut && { error: "the hook timed out" }),
    };
    const matches = await isMatched(hook, input.text);
    if (options.json) printJson({ event: hook.event, matches, verdict, ...call });
    else print(...describe(hook, input.origin, matches, verdict, call));
    return verdict.status === "failed" ? 1 : 0;
  } finally {
    rmSync(bundleFolder, { recursive: true, force: true });
  }
}

async function isMatched({ event, settings }: CompiledHook, stdin: string): Promise<boolean> {
  const { matcherField } = HOOK_EVENTS[event];
  const test = await matcherTest(settings.matcher);
  try {
    const value: unknown = matcherField && JSON.parse(stdin)[matcherField];
    return typeof value !== "string" || test(value);
  } catch {
    // The hook has been told of bad input already.
    return true;
  }
}

function describe(
  { event, settings }: CompiledHook,
  origin: string,
  matches: boolean,
  verdict: Verdict,
  call: Call,
): string[] {
  const { status, decision, updatedInput, ...texts } = verdict;
  const onFailure =
    settings.unexpectedError === "block"
      ? "newer Codex blocks, and older goes on"
      : "Codex goes on without it";
  const meaning = status === "failed" ? onFailure : decision === "none" ? "no opinion" : decision;
  const rows = [
    ["verdict", status === "stopped" ? status : `${status} (${meaning})`],
    ...Object.entries(texts),
    ...(updatedInput === undefined ? [] : [["updatedInput", JSON.stringify(updatedInput)]]),
    ...(matches
      ? []
      : [
          [
            "matcher",
            `${settings.matcher} does not match this input, so Codex would not call the hook`,
          ],
        ]),
    ["exit code", String(call.exitCode ?? "none")],
    ["time", `${call.durationMs} ms`],
  ];
  return [
    `${event} hook, on ${origin}:`,
    ...table(rows),
    ...(call.stderr ? ["stderr:", indented(call.stderr.trimEnd())] : []),
  ];
}
