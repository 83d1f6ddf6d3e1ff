import { HOOK_EVENTS, type HookEventName } from "@codex-kit/protocol";
import { isHookEventName } from "@codex-kit/protocol/internal";
import { asWarning, type Diagnostic, diagnostic, isError } from "../../diagnostics/diagnostic.js";
import { type Call, callCommand } from "../run/call-command.js";
import { isTrusted } from "./check-trust.js";
import { variablesFromCodex } from "./configured-hooks.js";
import type { Examination, ExaminedHook } from "./examine.js";
import { hookShell } from "./login-shell.js";
import { checkAnswer, faultLine } from "./probe-answer.js";
import { harmlessInput } from "./probe-input.js";
import { callResident } from "./resident/call-resident.js";
import { rebuildFix } from "./resident/fixes.js";

/** Codex's default timeout is ten minutes, which is too long to wait for a diagnosis. */
const MAX_WAIT_SECONDS = 60;

/** What came of trying one hook. */
export interface ProbeResult {
  place: string;
  outcome: "passed" | "failed" | "skipped";
  /** Why the hook was skipped. */
  reason?: string;
}

/** Calls one hook. It gives a finding if the call never reached the hook. */
type Caller = (input: object, seconds: number) => Promise<Call | Diagnostic>;

/**
 * Runs each trusted hook once on a harmless input, and adds what goes wrong to the examination.
 *
 * @param askedEvents - The events to try besides those whose hooks only judge an input.
 */
export async function probeHooks(
  examination: Examination,
  askedEvents: readonly HookEventName[],
  cwd: string,
): Promise<ProbeResult[]> {
  const results: ProbeResult[] = [];
  for (const hook of examination.hooks) {
    const { place } = hook;
    const outcome = await probeHook(hook, askedEvents, examination, cwd);
    if ("skipped" in outcome) {
      results.push({ place, outcome: "skipped", reason: outcome.skipped });
      continue;
    }

    const { finding } = outcome;
    if (finding) examination.findings.push(finding);
    if (finding && isError(finding)) hook.willRun = false;
    results.push({ place, outcome: hook.willRun ? "passed" : "failed" });
  }
  return results;
}

async function probeHook(
  hook: ExaminedHook,
  askedEvents: readonly HookEventName[],
  examination: Examination,
  cwd: string,
): Promise<{ skipped: string } | { finding: Diagnostic | undefined }> {
  const { event, listing, place } = hook;
  if (!listing || !isTrusted(listing)) return { skipped: "Codex does not list it as trusted" };
  if (!hook.willRun) return { skipped: "it will not run" };
  const caller = commandCaller(hook, examination, cwd) ?? residentCaller(hook, examination, cwd);
  if (!caller) return { skipped: "it is neither a command nor a resident hook" };
  if (!isHookEventName(event)) return { skipped: "its event is newer than codex-kit" };
  if (!onlyJudges(event) && !askedEvents.includes(event)) {
    return { skipped: `it may do real work; --probe-event ${event} runs it` };
  }
  const input = await harmlessInput(event, listing.matcher, cwd);
  if (!input) return { skipped: "no sample input fits its matcher" };

  const { timeoutSec = MAX_WAIT_SECONDS } = listing;
  const seconds = Math.min(timeoutSec, MAX_WAIT_SECONDS);
  const call = await caller(input, seconds);
  if ("code" in call) return { finding: call };
  if (call.timedOut) {
    const finding = diagnostic("probe-timed-out", place, { seconds: String(seconds) });
    return { finding: seconds < timeoutSec ? asWarning(finding) : finding };
  }
  return { finding: checkAnswer(event, call, place) };
}

function commandCaller(
  hook: ExaminedHook,
  { shell }: Examination,
  cwd: string,
): Caller | undefined {
  // The command comes from Codex's listing, since that is the text which the trust covers.
  const command = hook.listing?.command;
  if (!command) return undefined;
  return async (input, seconds) => {
    const call = await callCommand({ command }, JSON.stringify(input), {
      cwd,
      timeoutMs: seconds * 1000,
      shell: hookShell(),
      variables: variablesFromCodex(hook),
    });
    // What the shell prints is reported once, and not again for each hook.
    return { ...call, stdout: call.stdout.replace(shell.output, "") };
  };
}

function residentCaller(
  hook: ExaminedHook,
  { codexVersion }: Examination,
  cwd: string,
): Caller | undefined {
  const { resident, launch, listing, place } = hook;
  if (!resident || !launch || !codexVersion) return undefined;
  // The trust covers the entry that Codex listed, and the file was read after that.
  if (listing?.server !== resident.server || listing.tool !== resident.bundle) return undefined;
  return async (input, seconds) => {
    const call = await callResident(resident, input, { launch, codexVersion, seconds });
    if (!("startFault" in call)) return call;
    const fault = faultLine(call.startFault);
    const facts = { name: resident.server, fault, fix: rebuildFix(hook, cwd) };
    return diagnostic("probe-server-failed", place, facts);
  };
}

/** Hooks that come after a tool call often format or record what it did, so they do not count. */
function onlyJudges(event: HookEventName): boolean {
  const { isGuard = false, replacesOutput } = HOOK_EVENTS[event];
  return isGuard && !replacesOutput;
}
