import { HOOK_EVENT_NAMES, HOOK_EVENTS, type HookEventFacts } from "@codex-kit/protocol";
import { hookInputSchemas } from "@codex-kit/protocol/schemas";
import { code, table } from "./markdown.js";

/** The manual names these once, below the table. */
const COMMON_FIELDS = [
  "session_id",
  "transcript_path",
  "cwd",
  "hook_event_name",
  "model",
  "turn_id",
  "permission_mode",
];

const DENIALS = {
  permissionDecision: 'permissionDecision: "deny"',
  behavior: 'behavior: "deny"',
  decision: 'decision: "block"',
};

/** Each event with its input and its answers. */
export function eventsTable(): string {
  const rows = HOOK_EVENT_NAMES.map((event) => {
    const facts: HookEventFacts = HOOK_EVENTS[event];
    const fields = hookInputSchemas[event].required.filter((name) => !COMMON_FIELDS.includes(name));
    const input = fields.map((name) =>
      name === facts.matcherField ? `**${code(name)}**` : code(name),
    );
    return [event, input.join(", "), answersOf(facts).join(", ")];
  });
  return table(["Event", "Its input; a matcher reads the bold field", "Its answers"], rows);
}

function answersOf(facts: HookEventFacts): string[] {
  const answers: string[] = [];
  if (facts.denyField) answers.push(DENIALS[facts.denyField]);
  if (facts.canApprove) answers.push('behavior: "allow"');
  if (facts.canRewrite) answers.push("updatedInput");
  if (facts.takesContext) answers.push("additionalContext");
  if (facts.canStop) answers.push("continue: false");
  return answers.map(code);
}
