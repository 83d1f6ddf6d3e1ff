import { isRecord } from "@codex-kit/protocol/internal";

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

/** The checks for the tools whose names match. A part with no check can be anything. */
interface ToolChecks {
  names: RegExp;
  input: Check;
  response?: Check;
}

function isText(value: unknown): boolean {
  return typeof value === "string";
}

function hasText(value: unknown, ...fields: string[]): boolean {
  return isRecord(value) && fields.every((field) => isText(value[field]));
}

function isPlan(input: unknown): boolean {
  if (!isRecord(input) || !Array.isArray(input.plan)) return false;
  return input.plan.every((entry) => hasText(entry, "step", "status"));
}

const TOOL_CHECKS: ToolChecks[] = [
  { names: /^(Bash|apply_patch)$/, input: (input) => hasText(input, "command"), response: isText },
  { names: /^update_plan$/, input: isPlan, response: isText },
  {
    names: /^view_image$/,
    input: (input) => hasText(input, "path"),
    response: (response) => Array.isArray(response),
  },
  {
    names: /^read_mcp_resource$/,
    input: (input) => hasText(input, "server", "uri"),
    response: isText,
  },
  {
    names: /^(list_mcp_resources|list_agent_models|spawn_agent|multi_agent_v1.*|collaboration.*)$/,
    input: isRecord,
    response: isText,
  },
  { names: /^get_goal$/, input: isRecord, response: isRecord },
  {
    names: /^request_user_input$/,
    input: (input) => isRecord(input) && Array.isArray(input.questions),
  },
  { names: /^write_stdin$/, input: isRecord },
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
  const builtIn = TOOL_CHECKS.find(({ names }) => names.test(name));
  const requireShape = (field: "tool_input" | "tool_response", fits: Check | undefined): void => {
    if (fits && !fits(call[field])) {
      throw new TypeError(`The ${field} of this ${name} call has an unexpected shape`);
    }
  };
  requireShape("tool_input", check ?? builtIn?.input);
  if ("tool_response" in call) requireShape("tool_response", builtIn?.response);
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
