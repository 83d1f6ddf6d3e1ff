import { rmSync } from "node:fs";
import { join } from "node:path";
import { HOOK_EVENTS } from "@codex-kit/protocol";
import { UserError } from "../../errors.js";
import { makeTemporaryFolder } from "../../files.js";
import { clearProgress, showProgress } from "../../progress.js";
import { print, printJson } from "../../terminal.js";
import { chosenMask } from "../../text/mask.js";
import { count } from "../../text/phrases.js";
import { readFoundFile, readNamedFile, type SessionChoice } from "../sessions/files.js";
import { isSince, momentsOf, subjectOf } from "./moments.js";
import { type HookOptions, ReplayedHook } from "./replayed-hook.js";
import { type Hide, ReplayResults } from "./results.js";
import { sessionSources } from "./sources.js";
import { summaryOf } from "./summary.js";

export interface ReplayOptions extends HookOptions, SessionChoice {
  source: string;
  paths?: string[];
  against?: string;
  anyEvent?: boolean;
  json?: boolean;
  mask?: boolean;
}

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs a hook over past calls. What the hook decides does not change the exit code. */
export async function replay(options: ReplayOptions): Promise<void> {
  const folder = makeTemporaryFolder("replay");
  const hooks: ReplayedHook[] = [];
  function cleanUp(): void {
    for (const signal of ENDING_SIGNALS) process.off(signal, endBySignal);
    for (const hook of hooks) hook.stop();
    rmSync(folder, { recursive: true, force: true });
  }
  // A hook that spins would never notice that this process has gone.
  function endBySignal(signal: NodeJS.Signals): void {
    cleanUp();
    process.kill(process.pid, signal);
  }
  for (const signal of ENDING_SIGNALS) process.on(signal, endBySignal);

  async function load(source: string): Promise<ReplayedHook> {
    const hook = await ReplayedHook.compile(source, join(folder, String(hooks.length)), options);
    hooks.push(hook);
    return hook;
  }

  try {
    const { source, against } = options;
    const hook = await load(source);
    const subject = acceptedSubject(hook, source, options);
    let otherHook: ReplayedHook | undefined;
    if (against !== undefined) {
      otherHook = await load(against);
      if (acceptedSubject(otherHook, against, options) !== subject) {
        throw new UserError(`${source} decides about ${subject}s, and ${against} does not.`);
      }
    }

    const results = await replaySessions(hook, otherHook, subject, options);
    if (options.json) printJson(results);
    else print(summaryOf(results, { source, against, subject }).join("\n"));
  } finally {
    cleanUp();
  }
}

function acceptedSubject(
  { event }: ReplayedHook,
  source: string,
  { anyEvent }: ReplayOptions,
): "call" | "prompt" {
  const subject = subjectOf(event);
  const what = `${source} is a ${event} hook`;
  if (subject === undefined) {
    throw new UserError(
      `${what}, which decides about no call or prompt. Replay a PreToolUse or PermissionRequest hook.`,
    );
  }
  if (HOOK_EVENTS[event].gatesToolCall || anyEvent) return subject;
  throw new UserError(
    `${what}. By default only PreToolUse and PermissionRequest hooks are replayed, because other ` +
      `hooks often change things, and this one's code would run for every past ${subject}. ` +
      "If that is safe, add --any-event.",
  );
}

async function replaySessions(
  hook: ReplayedHook,
  otherHook: ReplayedHook | undefined,
  subject: "call" | "prompt",
  options: ReplayOptions,
): Promise<ReplayResults> {
  const sources = await sessionSources(options.paths ?? [], options);
  const keepOutput = [hook, otherHook].some((one) => one && HOOK_EVENTS[one.event].replacesOutput);
  const results = new ReplayResults(otherHook !== undefined);
  const mask = chosenMask(options);
  let decisionCount = 0;

  for (const [fileIndex, { path, isNamed }] of sources.entries()) {
    const place = `Replaying session ${fileIndex + 1} of ${sources.length}`;
    const onDecision = (): void => showProgress(`${place}: ${count(++decisionCount, "decision")}`);
    showProgress(place);
    const read = isNamed ? readNamedFile : readFoundFile;
    const session = await read(path, { keepOutput });
    if (!session || !isSince(session.updatedAt, options.since)) continue;

    const moments = momentsOf(session, path, subject, options.since);
    const [outcomes, otherOutcomes] = await Promise.all([
      hook.decide(moments, onDecision),
      otherHook?.decide(moments, onDecision),
    ]);
    results.addSession(session, options.since);
    const projectMask = mask.in(session.cwd);
    const hide: Hide = (data) =>
      options.json ? projectMask.data(data) : projectMask.outline(data);
    for (const [index, moment] of moments.entries()) {
      results.add(moment, outcomes[index], otherOutcomes?.[index], hide);
    }
  }
  clearProgress();
  return results;
}
