import Type, {
  type TLiteral,
  type TObject,
  type TOptional,
  type TProperties,
  type TSchema,
} from "typebox";
import type { HookEventName } from "../hooks/events.js";
import { optionalFlag, optionalJson, optionalText } from "./parts.js";

/** Codex rejects a whole answer over one unknown field. */
function closed<Fields extends TProperties>(fields: Fields): TObject<Fields> {
  return Type.Object(fields, { additionalProperties: false });
}

/** The part of an answer that differs from event to event. */
function specific<Name extends HookEventName, Own extends TProperties>(
  name: Name,
  own: Own,
): { hookSpecificOutput: TOptional<TObject<{ hookEventName: TLiteral<Name> } & Own>> } {
  const fields = closed({ hookEventName: Type.Literal(name), ...own });
  // TypeScript cannot work out TypeBox's result for a generic schema; the signature states it.
  return { hookSpecificOutput: Type.Optional(fields) as never };
}

const universal = {
  continue: optionalFlag,
  stopReason: optionalText,
  suppressOutput: optionalFlag,
  systemMessage: optionalText,
};
const blocking = {
  ...universal,
  decision: Type.Optional(Type.Enum(["block"])),
  reason: optionalText,
};
const context = { additionalContext: optionalText };
/** The answer of an event whose stdout Codex never reads. */
const neverRead = Type.Object({});

/** What each event's hook may print. Codex parses more than it honours: `judgeHook` has the rest. */
export const hookOutputSchemas = {
  PreToolUse: closed({
    ...universal,
    decision: Type.Optional(Type.Enum(["approve", "block"])),
    reason: optionalText,
    ...specific("PreToolUse", {
      ...context,
      permissionDecision: Type.Optional(Type.Enum(["allow", "deny", "ask"])),
      permissionDecisionReason: optionalText,
      updatedInput: optionalJson,
    }),
  }),
  PermissionRequest: closed({
    ...universal,
    ...specific("PermissionRequest", {
      decision: Type.Optional(
        closed({
          behavior: Type.Enum(["allow", "deny"]),
          message: optionalText,
          interrupt: optionalFlag,
          updatedInput: optionalJson,
          updatedPermissions: optionalJson,
        }),
      ),
    }),
  }),
  PostToolUse: closed({
    ...blocking,
    ...specific("PostToolUse", { ...context, updatedMCPToolOutput: optionalJson }),
  }),
  UserPromptSubmit: closed({ ...blocking, ...specific("UserPromptSubmit", context) }),
  SessionStart: closed({ ...universal, ...specific("SessionStart", context) }),
  SessionEnd: neverRead,
  Stop: closed(blocking),
  SubagentStart: closed({ ...universal, ...specific("SubagentStart", context) }),
  SubagentStop: closed(blocking),
  PreCompact: closed(universal),
  PostCompact: closed(universal),
  Interrupt: closed({ systemMessage: optionalText }),
  PreModelRequest: neverRead,
  PostModelRequest: neverRead,
} satisfies Record<HookEventName, TSchema>;
