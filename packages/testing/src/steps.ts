/** An item of the Responses API, such as a message or a tool call. */
export type ModelItem = { type: string } & Record<string, unknown>;

/** The scripted model's reply to one request. */
export type ModelStep =
  | { items: ModelItem[]; inputTokens?: number }
  /** An HTTP error. */
  | { status: number; body: unknown }
  /** A stream that reports an error. */
  | { fail: { code: string; message: string } }
  /** A stream that closes early. */
  | { drop: true }
  /** A stream that goes silent and stays open. */
  | { hang: true };

/** A step that replies with items. */
export type ItemStep = Extract<ModelStep, { items: ModelItem[] }>;

/** The model sends a message. With no tool call beside it, that ends the turn. */
export function say(text: string, phase?: "commentary" | "final_answer"): ItemStep {
  return {
    items: [
      { type: "message", role: "assistant", phase, content: [{ type: "output_text", text }] },
    ],
  };
}

/** The model calls a function tool. An MCP tool's namespace is `mcp__SERVER`. */
export function call(name: string, args: object, namespace?: string): ItemStep {
  return { items: [{ type: "function_call", name, namespace, arguments: JSON.stringify(args) }] };
}

/**
 * The model tries a shell command. Unless a hook denies it, it really runs: keep it harmless.
 * @param extra More arguments of Codex's `exec_command` tool, such as `workdir`.
 */
export function shell(command: string, extra: object = {}): ItemStep {
  return call("exec_command", { cmd: command, ...extra });
}

/** The model tries a patch, from `*** Begin Patch` to `*** End Patch`. */
export function patch(input: string): ItemStep {
  return { items: [{ type: "custom_tool_call", name: "apply_patch", input }] };
}
