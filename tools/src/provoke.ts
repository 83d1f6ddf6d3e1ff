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

/** The sandbox config that `provoke` needs. */
export const PROVOKE_CONFIG: string[] = ["model_auto_compact_token_limit=20000"];

export const ESCALATED = { sandbox_permissions: "require_escalated", justification: "May I?" };

export function searchTools(query: string): ModelStep {
  return { items: [{ type: "tool_search_call", execution: "client", arguments: { query } }] };
}

/** Plays both a parent, which takes `steps` after it has spawned a child, and that child. */
export function withSubagent(
  steps: (agentId: string) => ModelStep[] = (id) => [waitFor(id)],
): ModelScript {
  let parentStep = 0;
  return ({ input }) => {
    const told = JSON.stringify(input);
    if (!told.includes("tool_search_call") && told.includes("CHILD TASK")) return say("It is 4.");
    const agentId = /agent_id\\":\\"([\w-]+)/.exec(told)?.[1] ?? "";
    const spawn = call("spawn_agent", { message: "CHILD TASK: add 2 and 2" }, "multi_agent_v1");
    return (
      [searchTools("spawn agent"), spawn, ...steps(agentId)][parentStep++] ??
      say("The child says 4.")
    );
  };
}

export function waitFor(agentId: string): ModelStep {
  return call("wait_agent", { targets: [agentId], timeout_ms: 15_000 }, "multi_agent_v1");
}

export async function until(condition: () => boolean): Promise<void> {
  for (let waited = 0; !condition(); waited += 20) {
    if (waited > 30_000) throw new Error(`Still false after 30 s: ${condition}`);
    await sleep(20);
  }
}

/** Runs a turn that fires the event. Tool events try `touch ran`. SessionEnd fires when the server closes. */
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
  if (event === "Interrupt") {
    const started = await server.waitFor(
      ({ method }) => method === "turn/started",
      "starting the turn",
      30_000,
    );
    const params = started.params as { threadId: string; turn: { id: string } };
    await until(() => sandbox.model.requests.length > 0);
    await server.request("turn/interrupt", { threadId: params.threadId, turnId: params.turn.id });
  }
  return turn;
}
