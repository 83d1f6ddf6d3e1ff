import type { HookInput } from "@codex-kit/protocol";
import type { WireEvent } from "@codex-kit/protocol/internal";
import { callOf } from "../call/call.js";
import { Deadline } from "../call/deadline.js";
import { dispatch, type HostOptions } from "../call/dispatch.js";
import type { Logger } from "../call/logger.js";
import { lastSafeMoment } from "../call/timeouts.js";
import type { HookSettings, UnexpectedErrorPolicy } from "../define/config.js";
import { type AnyHook, deriveHook, type HookContext } from "../define/hook.js";
import { composedOutput, type RuleResult } from "./composed-output.js";
import { meaningOfRaw } from "./raw-rule.js";
import { isMatched, policyOfRule, type Rule } from "./rule.js";
import { shareTime } from "./time-shares.js";

/** The rules end this long before the composition's own deadline, so that theirs comes first. */
const COMBINING_MS = 30;
/** A rule gets this long even if an earlier one blocked the event loop until time had run out. */
const LEAST_RULE_MS = 100;

export interface Composition {
  event: WireEvent;
  rules: Rule[];
  /** The settings of the composed hook. Its policy is the strictest of all. */
  settings: HookSettings;
  /** The policy in the config that `composeHooks` was given. */
  ownPolicy: UnexpectedErrorPolicy | undefined;
}

/** One call of a composition. */
interface Run {
  event: WireEvent;
  logger: Logger;
  /** When all the rules must be done. */
  deadline: Deadline;
  host: HostOptions;
}

/** A rule that takes part in this call. */
interface Participant {
  name: string;
  hook: AnyHook;
  /** Milliseconds. */
  timeLeft: number;
}

/** Runs the rules that apply to this input, and returns the composed hook's output. */
export async function runRules(
  composition: Composition,
  original: HookInput,
  context: HookContext,
): Promise<object> {
  const { event, settings } = composition;
  const run = startRun(composition, original, context);
  const participants = participantsIn(composition, run, original);

  const results: RuleResult[] = [];
  let input = original;
  let sawOlderInput: Participant[] = [];
  for (const [index, participant] of participants.entries()) {
    const result = await runRule(run, participant, input);
    results.push(result);
    const { decision, isRejected } = result;
    const isFinal = decision.kind === "deny" || decision.kind === "stop";
    if (isFinal && !isRejected) return composedOutput(event, settings, results);
    if (decision.kind === "rewrite") {
      input = { ...input, tool_input: decision.input } as HookInput;
      sawOlderInput = participants.slice(0, index);
    }
  }

  const lateDeny = await checkAgain(run, sawOlderInput, input);
  if (lateDeny) results.push(lateDeny);
  return composedOutput(event, settings, results);
}

function startRun(
  { event, settings, ownPolicy }: Composition,
  input: HookInput,
  context: HookContext,
): Run {
  const call = callOf(context);
  // Under "error" the composition itself may run until Codex ends it. Its rules may not, or one
  // late rule would cost the answers of all.
  const untilSafeMoment = lastSafeMoment(event.name, settings) - (call?.deadline.elapsed ?? 0);
  const available = Math.min(untilSafeMoment, call?.deadline.remaining ?? Infinity);
  const host: HostOptions = {
    id: call?.id,
    kind: call?.kind,
    hasLesserEntries: call?.hasLesserEntries,
    sentInput: call?.sentInput ?? input,
    supervisor: call?.supervisor,
    describe: call?.describe,
    inheritedPolicy: ownPolicy ?? call?.inheritedPolicy,
    isRule: true,
  };
  return { event, logger: context.logger, deadline: new Deadline(available - COMBINING_MS), host };
}

function participantsIn({ event, rules }: Composition, run: Run, input: HookInput): Participant[] {
  const matched = rules.filter((rule) => isMatched(event, rule, input));
  const hooks = matched.map((rule) => asStandaloneHook(rule, run.host.inheritedPolicy));
  const shares = shareTime(event.name, hooks, Math.max(run.deadline.remaining, LEAST_RULE_MS));
  return matched.map(({ name }, index) => ({
    name,
    hook: hooks[index] as AnyHook,
    timeLeft: shares[index] as number,
  }));
}

/** The rule as `dispatch` runs it. Its `when` is part of the handler, so it has the same policy. */
function asStandaloneHook({ hook, when }: Rule, inherited?: UnexpectedErrorPolicy): AnyHook {
  const unexpectedError = policyOfRule(hook, inherited);
  return deriveHook(hook, { unexpectedError }, (input, context) => {
    if (when && !when(input)) return undefined;
    // The rule gets a copy, so that editing it cannot change what the other rules check.
    return hook(copyOf(input), context);
  });
}

/** structuredClone drops symbols, so the first spread keeps the one that names the shell. */
function copyOf<Input extends object>(input: Input): Input {
  return { ...input, ...structuredClone(input) };
}

async function runRule(run: Run, participant: Participant, input: HookInput): Promise<RuleResult> {
  const { event, logger, host } = run;
  const { name, hook } = participant;
  const { unexpectedError } = hook;
  const failsClosed = unexpectedError === "block";

  const timeBefore = run.deadline.remaining;
  const available = Math.min(participant.timeLeft, timeBefore);
  const deadline = Math.max(available, LEAST_RULE_MS);
  const decision = await dispatch(hook, input, { name, deadline, logger, host });
  // If an advisory rule runs again, both runs come out of its one share.
  if (!failsClosed) participant.timeLeft -= timeBefore - run.deadline.remaining;

  if (decision.kind !== "raw") return { name, decision, failsClosed };
  // With no policy, a raw output that Codex rejects fails as it would outside a composition.
  const policy = { name, event: event.name, logger, unexpectedError: unexpectedError ?? "error" };
  const meaning = meaningOfRaw(event, decision, policy);
  return { name, ...meaning, failsClosed, raw: decision };
}

/**
 * Runs rules again on the input that a later rule rewrote. Only a deny counts here, since a second
 * rewrite would need checking in turn, without end.
 */
async function checkAgain(
  run: Run,
  participants: Participant[],
  input: HookInput,
): Promise<RuleResult | undefined> {
  for (const participant of participants) {
    if (participant.timeLeft < 1) continue;
    const { name, decision, failsClosed } = await runRule(run, participant, input);
    if (decision.kind !== "deny") continue;
    // The rule's context and message have been taken from its first run.
    const bareDeny = { ...decision, context: undefined, systemMessage: undefined };
    return { name, decision: bareDeny, failsClosed };
  }
  return undefined;
}
