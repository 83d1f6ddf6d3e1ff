import { setTimeout as sleep } from "node:timers/promises";
import type { HookEventName } from "@codex-kit/protocol";
import { call, type ModelStep, say, shell } from "@codex-kit/testing";
import {
  type AppServer,
  type ModelScript,
  runTurn,
  type Sandbox,
  type TurnReport,
} from "@codex-kit/testing/driver";

/** The sandbox config that `provoke` needs, so that a large reply starts a compaction. */
export const PROVOKE_CONFIG: string[] = ["model_auto_compact_token_limit=20000"];

/** The arguments with which a command asks for approval. */
export const ESCALATED = { sandbox_permissions: "require_escalated", justification: "May I?" };

export function searchTools(query: string): ModelStep {
  return { items: [{ type: "tool_search_call", execution: "client", arguments: { query } }] };
}

const CHILD_TASK = "CHILD TASK: add 2 and 2";
/** The id in the result of spawn_agent, which is JSON inside a JSON string. */
const SPAWNED_AGENT_ID = /agent_id\\":\\"([\w-]+)/;
const WAIT_LIMIT_MS = 30_000;
const POLL_INTERVAL_MS = 20;

/** Plays both a parent, which takes `steps` after it has spawned a child, and that child. */
export function withSubagent(
  steps: (agentId: string) => ModelStep[] = (id) => [waitFor(id)],
): ModelScript {
  let parentStep = 0;
  return ({ input }) => {
    const conversation = JSON.stringify(input);
    // Both conversations hold the task, but only the parent has searched for a tool.
    const isChild = conversation.includes(CHILD_TASK) && !conversation.includes("tool_search_call");
    if (isChild) return say("It is 4.");

    const agentId = SPAWNED_AGENT_ID.exec(conversation)?.[1] ?? "";
    const spawn = call("spawn_agent", { message: CHILD_TASK }, "multi_agent_v1");
    const parentSteps = [searchTools("spawn agent"), spawn, ...steps(agentId)];
    const step = parentSteps[parentStep];
    parentStep++;
    return step ?? say("The child says 4.");
  };
}

export function waitFor(agentId: string): ModelStep {
  return call("wait_agent", { targets: [agentId], timeout_ms: 15_000 }, "multi_agent_v1");
}

export async function until(condition: () => boolean): Promise<void> {
  for (let waited = 0; !condition(); waited += POLL_INTERVAL_MS) {
    if (waited > WAIT_LIMIT_MS) throw new Error(`Still false after ${waited} ms: ${condition}`);
    await sleep(POLL_INTERVAL_MS);
  }
}

/**
 * Runs a turn that fires the event. For a tool event, the model tries `touch ran`. SessionEnd fires
 * only when the server closes.
 */
export async function provoke(
  event: HookEventName,
  sandbox: Sandbox,
  server: AppServer,
): Promise<TurnReport> {
  const scripts: Partial<Record<HookEventName, ModelScript>> = {
    PreToolUse: [shell("touch ran")],
    PostToolUse: [shell("touch ran")],
    PermissionRequest: [shell("touch ran", ESCALATED)],
    PreCompact: [{ ...shell("true"), inputTokens: 50_000 }],
    PostCompact: [{ ...shell("true"), inputTokens: 50_000 }],
    SubagentStart: withSubagent(),
    SubagentStop: withSubagent(),
    Interrupt: [{ hang: true }],
  };
  sandbox.model.play(scripts[event] ?? []);
  const turn = runTurn(server, sandbox.project, { approvals: event === "PermissionRequest" });
  if (event === "Interrupt") await interruptTurn(sandbox, server);
  return turn;
}

/** Interrupts the turn that is starting, once it is waiting for the model. */
async function interruptTurn(sandbox: Sandbox, server: AppServer): Promise<void> {
  const started = await server.waitFor(
    ({ method }) => method === "turn/started",
    "starting the turn",
    WAIT_LIMIT_MS,
  );
  const { threadId, turn } = started.params as { threadId: string; turn: { id: string } };
  await until(() => sandbox.model.requests.length > 0);
  await server.request("turn/interrupt", { threadId, turnId: turn.id });
}
