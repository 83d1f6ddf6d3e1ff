/** The part of a tool event's input that says which tool is called, and how. */
export interface ToolCall {
  tool_name: string;
  tool_input: unknown;
  tool_response?: unknown;
}

/** The types of one tool's call. */
export interface ToolShape<Input = unknown, Response = unknown> {
  input: Input;
  response: Response;
}

/** What an MCP tool returns to a hook. */
export interface McpToolResponse {
  content: unknown[];
  structuredContent?: unknown;
  _meta?: unknown;
}

type Arguments = Record<string, unknown>;

/** Codex's own tools. A string response often holds JSON. */
export interface BuiltInTools {
  /** The response is the output. It has no exit code: a command that fails silently gives "". */
  Bash: ToolShape<{ command: string; description?: string | null }, string>;
  /** `command` is the patch. */
  apply_patch: ToolShape<{ command: string }, string>;
  update_plan: ToolShape<
    { plan: { step: string; status: string }[]; explanation?: string | null },
    string
  >;
  view_image: ToolShape<{ path: string }, unknown[]>;
  read_mcp_resource: ToolShape<{ server: string; uri: string }, string>;
  list_mcp_resources: ToolShape<Arguments, string>;
  list_agent_models: ToolShape<Arguments, string>;
  spawn_agent: ToolShape<Arguments, string>;
  get_goal: ToolShape<Arguments, object>;
  request_user_input: ToolShape<{ questions: unknown[] }, unknown>;
  write_stdin: ToolShape<Arguments, unknown>;
  [agentTool: `multi_agent_v1${string}` | `collaboration${string}`]: ToolShape<Arguments, string>;
}

/**
 * Add your own tools here, and {@link isTool} narrows to them.
 *
 * @example
 * declare module "@codex-kit/hooks" {
 *   interface CustomTools {
 *     mcp__db__query: ToolShape<{ sql: string }, McpToolResponse>;
 *   }
 * }
 */
// biome-ignore lint/suspicious/noEmptyInterface: users extend it
export interface CustomTools {}

/** A tool event's input, narrowed to one tool. */
export type ToolInput<Call, Name extends string, Shape> =
  Shape extends ToolShape<infer Input, infer Response>
    ? Call & { tool_name: Name; tool_input: Input } & ("tool_response" extends keyof Call
          ? { tool_response: Response }
          : unknown)
    : never;

type Check = (value: unknown) => boolean;

const anything: Check = () => true;
const isText: Check = (value) => typeof value === "string";
const isRecord: Check = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const hasText = (value: unknown, ...fields: string[]): boolean =>
  isRecord(value) && fields.every((field) => isText((value as Arguments)[field]));

function isPlan(value: unknown): boolean {
  const { plan } = Object(value);
  return Array.isArray(plan) && plan.every((entry) => hasText(entry, "step", "status"));
}

const CHECKS: [name: RegExp, input: Check, response: Check][] = [
  [/^(Bash|apply_patch)$/, (input) => hasText(input, "command"), isText],
  [/^update_plan$/, isPlan, isText],
  [/^view_image$/, (input) => hasText(input, "path"), (response) => Array.isArray(response)],
  [/^read_mcp_resource$/, (input) => hasText(input, "server", "uri"), isText],
  [
    /^(list_mcp_resources|list_agent_models|spawn_agent|multi_agent_v1.*|collaboration.*)$/,
    isRecord,
    isText,
  ],
  [/^get_goal$/, isRecord, isRecord],
  [/^request_user_input$/, (input) => Array.isArray(Object(input).questions), anything],
  [/^write_stdin$/, isRecord, anything],
];

/**
 * Whether this is a call of that tool. It narrows `tool_input`, and `tool_response` after the call.
 *
 * @throws {TypeError} When the name is right and the shape is not. `false` would wave the call past a guard;
 * this way the hook's policy decides.
 * @example
 * if (isTool(input, "Bash")) logger.info(input.tool_input.command);
 */
export function isTool<Call extends ToolCall, Name extends keyof BuiltInTools>(
  call: Call,
  name: Name,
): call is ToolInput<Call, Name, BuiltInTools[Name]>;
/** For any other tool, `check` tests its input and gives its type. */
export function isTool<Call extends ToolCall, Name extends string, Input>(
  call: Call,
  name: Name,
  check: (toolInput: unknown) => toolInput is Input,
): call is ToolInput<Call, Name, ToolShape<Input>>;
/** For a tool in {@link CustomTools}. Without `check`, only its name is tested. */
export function isTool<Call extends ToolCall, Name extends keyof CustomTools & string>(
  call: Call,
  name: Name,
  check?: (toolInput: unknown) => boolean,
): call is ToolInput<Call, Name, CustomTools[Name]>;
export function isTool(call: ToolCall, name: string, check?: Check): boolean {
  if (call.tool_name !== name) return false;
  const [, input = anything, response = anything] =
    CHECKS.find(([pattern]) => pattern.test(name)) ?? [];
  const misfit = (field: string): TypeError =>
    new TypeError(`The ${field} of this ${name} call has an unexpected shape`);
  if (!(check ?? input)(call.tool_input)) throw misfit("tool_input");
  if ("tool_response" in call && !response(call.tool_response)) throw misfit("tool_response");
  return true;
}

/**
 * Splits `mcp__SERVER__TOOL`, at the first `__` after the prefix. Codex writes `-` in either name as `_`.
 * Undefined for any other tool.
 */
export function mcpTool(
  call: Pick<ToolCall, "tool_name">,
): { server: string; tool: string } | undefined {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/s.exec(call.tool_name) ?? [];
  return server && tool ? { server, tool } : undefined;
}
