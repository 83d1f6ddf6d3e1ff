import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { HOOK_EVENT_NAMES } from "@codex-kit/protocol";
import { call } from "@codex-kit/testing";
import { withSandbox } from "@codex-kit/testing/driver";
import { codexBinary } from "../codex.js";
import { searchTools } from "../provoke.js";
import { playIn } from "./exec.js";
import { execScenarios, MCP_CONFIG, type Scenario } from "./exec-scenarios.js";
import { hooksJson, type Recorder, scrub } from "./recording.js";

const SCENARIOS = [
  "command-nonzero",
  "command-declined-by-reviewer",
  "file-multi",
  "patch-via-shell",
  "mcp-ok",
  "todo-list",
  "view-image",
  "collab",
  "collab-v2",
  "auto-compact",
  "sigint",
  "http-500",
];

const otherTools: Scenario = {
  config: MCP_CONFIG,
  script: [
    searchTools("demo"),
    call("list_mcp_resources", {}),
    call("read_mcp_resource", { server: "demo", uri: "demo://a" }),
    call("get_goal", {}),
    call("request_user_input", {
      questions: [{ id: "a", header: "A", question: "Which?", options: [] }],
    }),
    searchTools("list agent models"),
    call("list_agent_models", {}),
  ],
};

/** Records what hooks get on stdin. It keeps the first input for each event and tool. */
export const recordHookInputs: Recorder = async (version) => {
  const scenarioByName = execScenarios();
  const scenarios = SCENARIOS.map((name) => scenarioByName[name] as Scenario);
  const files: Record<string, string> = {};
  for (const scenario of [...scenarios, otherTools]) {
    for (const input of await inputsOf(version, scenario)) files[fileNameFor(input)] ??= input;
  }
  return files;
};

function inputsOf(version: string, scenario: Scenario): Promise<string[]> {
  return withSandbox({ codex: codexBinary(version), config: scenario.config }, async (sandbox) => {
    const folder = join(sandbox.root, "inputs");
    mkdirSync(folder);
    // Each hook saves its input under its own process id.
    const commands = HOOK_EVENT_NAMES.map((event) => [event, `cat > "${folder}/$$"`]);
    sandbox.write({ ".codex/hooks.json": hooksJson(Object.fromEntries(commands)) });
    await playIn(sandbox, "", scenario);

    const inputs = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
    // Codex may exit before a subagent's hook has saved anything.
    return inputs.filter((input) => input !== "").map((input) => scrub(input, sandbox));
  });
}

/** Such as `PreToolUse.Bash.json`. */
function fileNameFor(input: string): string {
  const { hook_event_name, tool_name, status } = JSON.parse(input);
  const parts = [hook_event_name, tool_name, status].filter(Boolean);
  return `${parts.join(".")}.json`;
}
