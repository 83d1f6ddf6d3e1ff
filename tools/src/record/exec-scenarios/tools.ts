import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { call, type ItemStep, type ModelStep, say, shell } from "@codex-kit/testing";
import type { ModelScript } from "@codex-kit/testing/driver";
import { searchTools, waitFor, withSubagent } from "../../provoke.js";
import { play, type Scenario, together } from "./scenario.js";

const MCP_SERVER = fileURLToPath(new URL("../mcp-server.mjs", import.meta.url));
export const MCP_CONFIG: string[] = [
  `mcp_servers.demo.command=${JSON.stringify(process.execPath)}`,
  `mcp_servers.demo.args=[${JSON.stringify(MCP_SERVER)}]`,
];

const ONE_PIXEL_PNG: Buffer = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);

const REVIEW = {
  findings: [],
  overall_correctness: "patch is correct",
  overall_explanation: "No bug.",
  overall_confidence_score: 1,
};

function mcpScenario(tool: string): Scenario {
  return {
    script: [searchTools("demo"), call(tool, { text: "hi" }, "mcp__demo")],
    config: MCP_CONFIG,
  };
}

function planStep(status: string): ModelStep {
  return call("update_plan", { plan: [{ step: "Fix it", status }] });
}

function searchStep(id: string, action?: object): ItemStep {
  return { items: [{ type: "web_search_call", id, status: "completed", action }] };
}

/** Plays a parent and its child under the `multi_agent_v2` feature. */
function subagentV2(): ModelScript {
  const steps = [
    call(
      "spawn_agent",
      { task_name: "adder", message: "CHILD TASK", fork_turns: "none" },
      "collaboration",
    ),
    call("wait_agent", { timeout_ms: 10_000 }, "collaboration"),
    call("list_agents", {}, "collaboration"),
  ];
  return ({ input }) => {
    const isChild =
      JSON.stringify(input).includes("CHILD TASK") &&
      !input.some((item) => item.name === "spawn_agent");
    if (isChild) return say("It is 4.");
    return steps.shift() ?? say("The child says 4.");
  };
}

/** Codex's other tools: MCP, plans, images, web search, subagents and review. */
export function toolScenarios(): Record<string, Scenario> {
  return {
    "mcp-ok": mcpScenario("echo"),
    "mcp-tool-error": mcpScenario("fail"),
    "mcp-protocol-error": mcpScenario("crash"),
    "mcp-needs-approval": { ...mcpScenario("write_note"), readOnly: true },
    "todo-list": {
      ...play(planStep("pending"), planStep("in_progress"), planStep("completed")),
      config: ["tools.update_plan.enabled=true"],
    },
    "view-image": {
      ...play(call("view_image", { path: "dot.png" })),
      files: { "dot.png": ONE_PIXEL_PNG },
    },
    "web-search": play(
      together(
        searchStep("ws_1", { type: "search", query: "hooks", queries: ["hooks", "exec"] }),
        searchStep("ws_2", { type: "open_page", url: "https://example.com/" }),
        searchStep("ws_3", { type: "find_in_page", url: "https://example.com/", pattern: "hook" }),
        searchStep("ws_4"),
        say("Found it."),
      ),
    ),
    collab: {
      script: withSubagent((id) => [
        waitFor(id),
        searchTools("send input, close or resume an agent"),
        call("send_input", { target: id, message: "thanks" }, "multi_agent_v1"),
        call("close_agent", { target: id }, "multi_agent_v1"),
        call("resume_agent", { id }, "multi_agent_v1"),
      ]),
    },
    "collab-v2": { script: subagentV2(), config: ["features.multi_agent_v2=true"] },
    review: {
      ...play(shell("git status --short"), say(JSON.stringify(REVIEW))),
      files: { "a.txt": "one\n" },
      prepare: (sandbox) =>
        execFileSync("git", ["init", "-q"], { cwd: sandbox.project, env: sandbox.env }),
      runs: [["review", "--uncommitted"]],
    },
  };
}
