// The little of the Model Context Protocol that Codex needs in order to call a hook.
import { meetsMinimumVersion } from "@codex-kit/protocol";
import { errorMessage, isRecord, LineReader } from "@codex-kit/protocol/internal";
import { OLDEST_RESIDENT_CODEX } from "./contract.js";
import type { ToolResult } from "./result.js";

type Params = Record<string, unknown>;

/** Answers `tools/call`. The signal aborts if Codex no longer wants the answer. */
export type ToolHandler = (params: Params, cancelled: AbortSignal) => Promise<ToolResult>;

const INVALID_REQUEST = -32600;
const METHOD_NOT_FOUND = -32601;

/** The model sees no tool and no resource. A server that lists a tool starts late in subagents. */
const EMPTY_RESULTS = new Map<unknown, object>([
  ["ping", {}],
  ["tools/list", { tools: [] }],
  ["resources/list", { resources: [] }],
  ["resources/templates/list", { resourceTemplates: [] }],
]);

/** Speaks MCP on stdin and stdout. */
export class McpServer {
  readonly #callTool: ToolHandler;
  readonly #callsInFlight = new Map<unknown, AbortController>();

  constructor(callTool: ToolHandler) {
    this.#callTool = callTool;
  }

  listen(): void {
    const reader = new LineReader({
      line: (text) => this.#onLine(text),
      tooLong: (start) => refuseLongMessage(start),
    });
    process.stdin.on("data", (chunk) => reader.push(chunk));
  }

  #onLine(text: string): void {
    const { id, method, params } = parseMessage(text);
    const given = isRecord(params) ? params : {};
    if (method === "notifications/cancelled") this.#callsInFlight.get(given.requestId)?.abort();
    if (id === undefined || method === undefined) return;

    this.#answer(id, method, given).then(
      (reply) => send({ id, ...reply }),
      (error) => refuse(id, errorMessage(error)),
    );
  }

  async #answer(id: unknown, method: unknown, params: Params): Promise<object> {
    if (method === "tools/call") return { result: await this.#runCall(id, params) };
    if (method === "initialize") return { result: initialize(params) };
    const result = EMPTY_RESULTS.get(method);
    if (result) return { result };
    // Codex opens with `server/discover`, and goes on to `initialize` after this error.
    return { error: { code: METHOD_NOT_FOUND, message: "Method not found" } };
  }

  async #runCall(id: unknown, params: Params): Promise<ToolResult> {
    const controller = new AbortController();
    this.#callsInFlight.set(id, controller);
    try {
      return await this.#callTool(params, controller.signal);
    } finally {
      this.#callsInFlight.delete(id);
    }
  }
}

/** The server is declared as required, so an error here stops a Codex that would run unguarded. */
function initialize({ clientInfo, protocolVersion }: Params): object {
  const version = isRecord(clientInfo) ? String(clientInfo.version) : "";
  if (!meetsMinimumVersion(version, OLDEST_RESIDENT_CODEX)) {
    throw new Error(
      `These hooks were built with codex-kit build --resident, which needs Codex ${OLDEST_RESIDENT_CODEX} or later, and this is ${version}. Upgrade Codex, or build them without --resident.`,
    );
  }
  return {
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "codex-kit", version: "1" },
  };
}

function parseMessage(text: string): Params {
  try {
    const message: unknown = JSON.parse(text);
    return isRecord(message) ? message : {};
  } catch {
    // Such a line has no id to which an error could be sent.
    return {};
  }
}

/** Codex writes the id near the start of a message, so the call need not wait for its timeout. */
function refuseLongMessage(start: string): void {
  const id = /"id":(\d+)/.exec(start)?.[1];
  if (id === undefined) return;
  refuse(Number(id), "The hook's input is over the limit of 64 MiB.");
}

function refuse(id: unknown, reason: string): void {
  // Codex drops a whole message that holds half an emoji.
  send({ id, error: { code: INVALID_REQUEST, message: reason.toWellFormed() } });
}

/** The newline in front ends any half line that a preloaded script has printed. */
function send(message: object): void {
  process.stdout.write(`\n${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
}
