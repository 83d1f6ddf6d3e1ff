import Type, {
  type TLiteral,
  type TObject,
  type TProperties,
  type TString,
  type TUnsafe,
} from "typebox";
import { nullable, optionalJson, optionalText, text, tokenUsageSchema } from "./parts.js";

/**
 * A string with known values, which show in the editor and in the schema. Any other string passes
 * too, since a newer Codex may add values.
 */
function oneOf<const Known extends string>(...known: Known[]): TUnsafe<Known | (string & {})> {
  return Type.Unsafe<Known | (string & {})>(Type.String({ examples: known }));
}

function tagged<Tag extends string, Own extends TProperties>(
  tag: Tag,
  own: Own,
): TObject<{ type: TLiteral<Tag> } & Own> {
  return Type.Object({ type: Type.Literal(tag), ...own });
}

function item<Tag extends string, Own extends TProperties>(
  tag: Tag,
  own: Own,
): TObject<{ type: TLiteral<Tag> } & { id: TString } & Own> {
  return tagged(tag, { id: text, ...own });
}

const status = oneOf("in_progress", "completed", "failed", "declined");
const maybeText = Type.Optional(nullable(text));

/** The items of `codex exec --json`, by `type`. */
export const execItemSchemas = {
  agent_message: item("agent_message", {
    text,
    phase: Type.Optional(nullable(oneOf("commentary", "final_answer"))),
  }),
  reasoning: item("reasoning", { text }),
  command_execution: item("command_execution", {
    command: text,
    aggregated_output: text,
    exit_code: Type.Optional(nullable(Type.Integer())),
    status,
  }),
  file_change: item("file_change", {
    changes: Type.Array(Type.Object({ path: text, kind: oneOf("add", "update", "delete") })),
    status,
  }),
  mcp_tool_call: item("mcp_tool_call", {
    server: text,
    tool: text,
    arguments: optionalJson,
    result: Type.Optional(
      nullable(
        Type.Object({
          content: Type.Array(Type.Unknown()),
          structured_content: optionalJson,
          _meta: optionalJson,
        }),
      ),
    ),
    error: Type.Optional(nullable(Type.Object({ message: text }))),
    status,
  }),
  collab_tool_call: item("collab_tool_call", {
    tool: oneOf("spawn_agent", "send_input", "wait", "close_agent"),
    sender_thread_id: text,
    receiver_thread_ids: Type.Array(text),
    prompt: maybeText,
    agents_states: Type.Unsafe<Record<string, { status: string; message?: string | null }>>(
      Type.Object({}, { additionalProperties: Type.Object({ status: text, message: maybeText }) }),
    ),
    status,
  }),
  web_search: item("web_search", {
    query: text,
    call_id: optionalText,
    action: Type.Optional(
      Type.Object({
        type: oneOf("search", "open_page", "find_in_page", "other"),
        query: maybeText,
        queries: Type.Optional(nullable(Type.Array(text))),
        url: maybeText,
        pattern: maybeText,
      }),
    ),
  }),
  todo_list: item("todo_list", {
    items: Type.Array(Type.Object({ text, completed: Type.Boolean() })),
  }),
  error: item("error", { message: text }),
};

const anyItem = { item: Type.Object({ id: text, type: text }) };

/** The lines of `codex exec --json`, by `type`. An `item` of a known type also has to fit its own schema. */
export const execEventSchemas = {
  "thread.started": tagged("thread.started", { thread_id: text }),
  "turn.started": tagged("turn.started", {}),
  "turn.completed": tagged("turn.completed", { usage: Type.Optional(tokenUsageSchema) }),
  "turn.failed": tagged("turn.failed", { error: Type.Object({ message: text }) }),
  "item.started": tagged("item.started", anyItem),
  "item.updated": tagged("item.updated", anyItem),
  "item.completed": tagged("item.completed", anyItem),
  error: tagged("error", { message: text }),
};
