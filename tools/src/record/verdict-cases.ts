import type { HookAnswer, HookEventName } from "@codex-kit/protocol";

type Cases = Record<string, Partial<HookAnswer>>;

const json = (value: unknown): Partial<HookAnswer> => ({ stdout: JSON.stringify(value) });
const nested = (depth: number): unknown => (depth === 0 ? 1 : [nested(depth - 1)]);
const BLOCK = { decision: "block", reason: "no" };

/** The answers that are put to Codex for an event, by name. */
export function verdictCases(event: HookEventName): Cases {
  const specific = (fields: object, beside: object = {}): Partial<HookAnswer> =>
    json({ ...beside, hookSpecificOutput: { hookEventName: event, ...fields } });
  const context = { additionalContext: "CONTEXT" };
  const deny = { permissionDecision: "deny", permissionDecisionReason: "no" };
  const rewrite = { permissionDecision: "allow", updatedInput: { command: "touch rewritten" } };
  const own: Partial<Record<HookEventName, Cases>> = {
    PreToolUse: {
      deny: specific(deny),
      "deny, padded": {
        stdout: `\n\u0085 ${specific({ ...deny, permissionDecisionReason: " no\n" }).stdout}\r\n`,
      },
      "deny with systemMessage and context": specific(
        { ...deny, ...context },
        { systemMessage: "note" },
      ),
      "deny with defaults": specific(
        { ...deny, updatedInput: null },
        { continue: true, suppressOutput: false },
      ),
      "deny without reason": specific({ permissionDecision: "deny" }),
      "deny with U+0085 as reason": specific({ ...deny, permissionDecisionReason: "\u0085" }),
      "deny with U+FEFF as reason": specific({ ...deny, permissionDecisionReason: "\uFEFF" }),
      "deny with continue false": specific(deny, { continue: false }),
      "deny with updatedInput": specific({ ...rewrite, ...deny }),
      "deny with an unknown field": specific({ ...deny, extra: 1 }),
      "deny beside approve": specific(deny, { decision: "approve" }),
      "deny after a log line": { stdout: `log\n${specific(deny).stdout}` },
      "deny after a byte order mark": { stdout: `\uFEFF${specific(deny).stdout}` },
      "deny before a log line": { stdout: `${specific(deny).stdout}\nlog` },
      "deny with exit 1": { ...specific(deny), exitCode: 1 },
      "deny without hookEventName": json({ hookSpecificOutput: deny }),
      "deny named for another event": specific({ ...deny, hookEventName: "Stop" }),
      "deny named for no event": specific({ ...deny, hookEventName: "Nope" }),
      "permissionDecisionReason alone": specific({ permissionDecisionReason: "no" }),
      ask: specific({ permissionDecision: "ask" }),
      allow: specific({ permissionDecision: "allow" }),
      approve: json({ decision: "approve" }),
      rewrite: specific(rewrite),
      "rewrite with a reason and context": specific({
        ...rewrite,
        ...context,
        permissionDecisionReason: "why",
      }),
      "rewrite beside block": specific(rewrite, BLOCK),
      "rewrite without allow": specific({ updatedInput: rewrite.updatedInput }),
      "rewrite without a command": specific({ ...rewrite, updatedInput: {} }),
      "rewrite 127 levels deep": specific({
        ...rewrite,
        updatedInput: { ...rewrite.updatedInput, x: nested(124) },
      }),
      "rewrite 128 levels deep": specific({
        ...rewrite,
        updatedInput: { ...rewrite.updatedInput, x: nested(125) },
      }),
    },
    PermissionRequest: {
      allow: specific({ decision: { behavior: "allow" } }),
      "allow with a message": specific({
        decision: { behavior: "allow", message: "ok", interrupt: false },
      }),
      "allow with updatedInput": specific({ decision: { behavior: "allow", updatedInput: {} } }),
      "allow with updatedPermissions": specific({
        decision: { behavior: "allow", updatedPermissions: [] },
      }),
      deny: specific({ decision: { behavior: "deny", message: " no " } }),
      "deny without message": specific({ decision: { behavior: "deny" } }),
      "deny with interrupt": specific({
        decision: { behavior: "deny", message: "no", interrupt: true },
      }),
    },
    PostToolUse: { updatedMCPToolOutput: specific({ updatedMCPToolOutput: "other" }) },
  };
  return {
    "no output": {},
    "empty object": json({}),
    "plain text": { stdout: " hello\n" },
    "text that starts with a bracket": { stdout: "[info] hello" },
    "a JSON string": json("hello"),
    systemMessage: json({ systemMessage: "note" }),
    "null systemMessage": json({ systemMessage: null }),
    "null continue": json({ continue: null }),
    "lone surrogate": json({ systemMessage: "\ud83d" }),
    "continue false": json({ continue: false, stopReason: "halt" }),
    "continue false without reason": json({ continue: false }),
    "continue false with context": specific(context, { continue: false, stopReason: "halt" }),
    "continue false with suppressOutput": json({
      continue: false,
      stopReason: "halt",
      suppressOutput: true,
    }),
    "stopReason alone": json({ stopReason: "halt" }),
    suppressOutput: json({ suppressOutput: true, systemMessage: "note" }),
    "unknown field": json({ extra: 1 }),
    "exit 1": { exitCode: 1, stderr: "oops" },
    "exit 2 with stderr": { exitCode: 2, stdout: "noise", stderr: "no\n" },
    "exit 2 without stderr": { exitCode: 2, stderr: " \n" },
    additionalContext: specific(context),
    block: json({ ...BLOCK, reason: " no " }),
    "block with context": specific(context, BLOCK),
    "block with continue false": json({ ...BLOCK, continue: false, stopReason: "halt" }),
    "block without reason": json({ decision: "block" }),
    "block with blank reason, and context": specific(context, { ...BLOCK, reason: " " }),
    "reason alone": json({ reason: "no" }),
    ...own[event],
  };
}
