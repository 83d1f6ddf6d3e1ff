import type { HookEventName, SandboxMode, VerdictStatus } from "@codex-kit/protocol";
import type { AppServer, ServerMessage } from "@codex-kit/protocol/internal";

/** One run of one hook, as Codex reported it. */
export interface HookRun {
  event: HookEventName;
  status: VerdictStatus;
  /** The hook's place among all that are configured, from 0. */
  order: number;
  /** Why it blocked or stopped. */
  reason?: string;
  /** Text that it gave the model. */
  context?: string;
  /** Text that it showed the user. */
  systemMessage?: string;
  /** Why Codex rejected its answer. */
  error?: string;
  durationMs: number;
}

/** A command that Codex really started. */
export interface RanCommand {
  /** As Codex ran it, such as `/bin/bash -lc 'ls'`. */
  command: string;
  exitCode: number | null;
  output: string;
}

/** What Codex reported during a turn. */
export interface TurnReport {
  status: "completed" | "failed" | "interrupted";
  /** Why the turn failed. */
  error?: string;
  /** In the order in which they finished. */
  hooks: HookRun[];
  commands: RanCommand[];
  /** How often Codex asked the user for approval. Each request is declined. */
  approvalRequests: number;
  /** The model's last message, or "". */
  answer: string;
}

/** How to run a turn. */
export interface TurnOptions {
  /** Default: "go". */
  prompt?: string;
  /** A thread of this server to go on with. Default: a new one. */
  threadId?: string;
  /** Runs read-only and on request, so that a patch or an escalated command fires PermissionRequest. */
  approvals?: boolean;
  /**
   * What confines the commands. With `"configured"`, config.toml decides, as by a permission profile.
   * Default: `"read-only"` with `approvals`. Otherwise `runCodexTurn` uses the project's profile or
   * `"workspace-write"`, and `runTurn` uses `"danger-full-access"`.
   */
  sandbox?: SandboxMode | "configured";
  /** Milliseconds. Default: 60,000. */
  timeout?: number;
}

interface ReportedHook {
  eventName: string;
  status: VerdictStatus;
  displayOrder: number;
  durationMs: number;
  entries: { kind: string; text: string }[];
}

interface ReportedItem {
  type: string;
  status: string;
  text: string;
  command: string;
  exitCode: number | null;
  aggregatedOutput: string | null;
}

/** The fields that we read from the app server's notifications. Each method has only its own. */
interface ReportedParams {
  threadId?: string;
  run: ReportedHook;
  item: ReportedItem;
  turn: { status: TurnReport["status"]; error: { message: string } | null };
}

/** Runs one turn. Only hooks that are already trusted run. */
export async function runTurn(
  server: AppServer,
  cwd: string,
  options: TurnOptions = {},
): Promise<TurnReport> {
  const report: TurnReport = {
    status: "completed",
    hooks: [],
    commands: [],
    approvalRequests: 0,
    answer: "",
  };
  const unlisten = server.listen((message) => record(report, message));
  try {
    const threadId = options.threadId ?? (await startThread(server, cwd, options));
    const isEnd = ({ method, params }: ServerMessage): boolean =>
      method === "turn/completed" && (params as ReportedParams).threadId === threadId;
    const input = [{ type: "text", text: options.prompt ?? "go", text_elements: [] }];
    const [end] = await Promise.all([
      server.waitFor(isEnd, "the turn", options.timeout ?? 60_000),
      server.request("turn/start", { threadId, input }),
    ]);
    const { turn } = end.params as ReportedParams;
    report.status = turn.status;
    if (turn.error) report.error = turn.error.message;
    return report;
  } finally {
    unlisten();
  }
}

/** Starts a thread, and gives its id. */
export async function startThread(
  server: AppServer,
  cwd: string,
  options: TurnOptions = {},
): Promise<string> {
  const { approvals, sandbox = approvals ? "read-only" : "danger-full-access" } = options;
  const { thread } = await server.request<{ thread: { id: string } }>("thread/start", {
    cwd,
    approvalPolicy: approvals ? "on-request" : "never",
    sandbox: sandbox === "configured" ? undefined : sandbox,
  });
  return thread.id;
}

function record(report: TurnReport, { id, method, params }: ServerMessage): void {
  if (!method) return;
  // A message with both a method and an id is a request, and Codex only requests approvals.
  if (id !== undefined) report.approvalRequests++;
  if (method === "hook/completed") report.hooks.push(toHookRun((params as ReportedParams).run));
  if (method === "item/completed") recordItem(report, (params as ReportedParams).item);
}

function recordItem(report: TurnReport, item: ReportedItem): void {
  if (item.type === "agentMessage") report.answer = item.text;
  if (item.type === "commandExecution" && item.status !== "declined") {
    report.commands.push({
      command: item.command,
      exitCode: item.exitCode,
      output: item.aggregatedOutput ?? "",
    });
  }
}

/** The field of a hook's run that holds each kind of entry that Codex reports. */
const ENTRY_FIELDS: Record<string, "reason" | "context" | "systemMessage" | "error"> = {
  feedback: "reason",
  stop: "reason",
  context: "context",
  warning: "systemMessage",
  error: "error",
};

function toHookRun({
  eventName,
  status,
  displayOrder,
  durationMs,
  entries,
}: ReportedHook): HookRun {
  const event = (eventName.charAt(0).toUpperCase() + eventName.slice(1)) as HookEventName;
  const run: HookRun = { event, status, order: displayOrder, durationMs };
  for (const { kind, text } of entries) {
    const field = ENTRY_FIELDS[kind];
    if (field) run[field] = text;
  }
  return run;
}
