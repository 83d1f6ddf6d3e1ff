import type { HookInput } from "@codex-kit/protocol";
import type { WireEvent } from "@codex-kit/protocol/wire";
import { attempt, errorText } from "../attempt.js";
import { isBlockError } from "../define/block-error.js";
import type { HookErrorPhase, UnexpectedErrorPolicy } from "../define/config.js";
import type { AnyHook, HookContext } from "../define/hook.js";
import type { Fields } from "../define/output.js";
import { recover } from "../runtime/failure.js";
import { changesNote, denyFields, fieldsOf, honour, usableReason } from "../runtime/honour.js";
import { SESSION_KEY, sessionSlot } from "../runtime/session.js";

export interface ReadyRule {
  hook: AnyHook;
  name: string;
  /** Undefined when it is for every tool. */
  names?: readonly string[];
  applies(input: HookInput): boolean;
}

export interface Composition extends HookContext {
  event: WireEvent;
  rules: ReadyRule[];
  unexpectedError?: UnexpectedErrorPolicy;
}

interface Outcome {
  fields: Fields;
  denial?: string;
  /** Set when a rule broke under the "error" policy. */
  broke?: { error: unknown };
}

/** The one answer of all the rules, as flat options. */
export async function runRules(composition: Composition, original: HookInput): Promise<Fields> {
  const outcomes: Outcome[] = [];
  let input = original;
  let lastRewriter = 0;
  for (const [index, rule] of composition.rules.entries()) {
    const outcome = await runRule(composition, rule, input);
    outcomes.push(outcome);
    if (outcome.denial || outcome.fields.continue === false) return merge(composition, outcomes);
    if (outcome.fields.updatedInput === undefined) continue;
    input = { ...input, tool_input: outcome.fields.updatedInput } as HookInput;
    lastRewriter = index;
  }
  for (const rule of composition.rules.slice(0, lastRewriter)) {
    const outcome = await runRule(composition, rule, input);
    // Only a deny counts now: a second rewrite would need checking in turn, without end.
    if (outcome.denial) return merge(composition, [...outcomes, { ...outcome, fields: {} }]);
  }
  return merge(composition, outcomes);
}

async function runRule(
  { event, logger }: Composition,
  rule: ReadyRule,
  input: HookInput,
): Promise<Outcome> {
  const { hook, name } = rule;
  const bounded = sessionSlot[SESSION_KEY]?.bounded ?? ((run) => run());
  let phase: HookErrorPhase = "handler";
  try {
    // A copy, so that a rule which edits its input cannot change what the others check.
    const call = (): unknown =>
      rule.applies(input) ? hook(structuredClone(input) as never, { logger }) : undefined;
    const returned = await bounded(call);
    phase = "serialize";
    const given = fieldsOf(event, returned);
    const outcome = honour(event, given, name);
    const note = changesNote(name, given, outcome.fields);
    if (note) attempt(() => [console.error(note), logger.warn(note)]);
    return outcome;
  } catch (error) {
    if (isBlockError(error) && event.canBlock)
      return { fields: {}, denial: usableReason([error.reason], name) };
    const { hookEventName, unexpectedError, onUnexpectedError } = hook;
    const answer = recover(
      { name, hookEventName, unexpectedError, onUnexpectedError, logger },
      error,
      phase,
    );
    if (answer.stderr) attempt(() => console.error(answer.stderr.trimEnd()));
    if (answer.exitCode === 0) return { fields: {}, denial: answer.denial };
    return {
      fields: { systemMessage: `The hook ${name} failed: ${errorText(error)}` },
      broke: { error },
    };
  }
}

function merge({ event, unexpectedError }: Composition, outcomes: Outcome[]): Fields {
  const said = outcomes.map(({ fields }) =>
    Object.entries(fields).filter(([, value]) => value !== undefined),
  );
  const denial = outcomes.at(-1)?.denial;
  const broke = outcomes.find((outcome) => outcome.broke)?.broke;
  const othersAreSilent =
    !denial && outcomes.every((outcome, index) => outcome.broke || said[index]?.length === 0);
  // Failing would void the other rules' answers, or under "block" deny on behalf of a rule that did not ask for it.
  if (broke && othersAreSilent && unexpectedError === "error") throw broke.error;
  const joined = (field: string): string | undefined =>
    outcomes.flatMap(({ fields }) => fields[field] ?? []).join("\n\n") || undefined;
  return {
    ...(denial ? denyFields(event.name, denial) : Object.fromEntries(said.flat())),
    additionalContext: joined("additionalContext"),
    systemMessage: joined("systemMessage"),
  };
}
