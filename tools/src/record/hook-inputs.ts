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

/** What hooks got on stdin: the first input for each event and tool. */
export const recordHookInputs: Recorder = async (version) => {
  const all = execScenarios();
  const files: Record<string, string> = {};
  for (const scenario of [...SCENARIOS.map((name) => all[name] as Scenario), otherTools]) {
    await withSandbox({ codex: codexBinary(version), config: scenario.config }, async (sandbox) => {
      const folder = join(sandbox.root, "inputs");
      mkdirSync(folder);
      const save = HOOK_EVENT_NAMES.map((event) => [event, `cat > "${folder}/$$"`]);
      sandbox.write({ ".codex/hooks.json": hooksJson(Object.fromEntries(save)) });
      await playIn(sandbox, "", scenario);
      for (const name of readdirSync(folder)) {
        const text = scrub(readFileSync(join(folder, name), "utf8"), sandbox);
        // A child's hook can be cut off as Codex exits.
        if (text === "") continue;
        const { hook_event_name, tool_name, status } = JSON.parse(text);
        files[`${[hook_event_name, tool_name, status].filter(Boolean).join(".")}.json`] ??= text;
      }
    });
  }
  return files;
};
