import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { call, type ItemStep, type ModelStep, patch, say, shell } from "@codex-kit/testing";
import type { ModelScript, RunningCodex, Sandbox } from "@codex-kit/testing/driver";
import { ESCALATED, searchTools, until, waitFor, withSubagent } from "../provoke.js";
import { hooksJson } from "./recording.js";

/** One or more runs of `codex exec --json` in a project of their own. */
export interface Scenario {
  script: ModelScript;
  config?: string[];
  files?: Record<string, string | Uint8Array>;
  readOnly?: boolean;
  /** What follows the options in each run. `THREAD` stands for the first run's thread id. Default: one prompt. */
  runs?: string[][];
  since?: string;
  prepare?: (sandbox: Sandbox) => void;
  during?: (codex: RunningCodex, sandbox: Sandbox) => Promise<void>;
}

export const MCP_CONFIG: string[] = [
  `mcp_servers.demo.command=${JSON.stringify(process.execPath)}`,
  `mcp_servers.demo.args=[${JSON.stringify(fileURLToPath(new URL("mcp-server.mjs", import.meta.url)))}]`,
];
export const ONE_PIXEL_PNG: Buffer = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);
export const envelope = (body: string): string => `*** Begin Patch\n${body}\n*** End Patch\n`;

const together = (...steps: ItemStep[]): ItemStep => ({
  items: steps.flatMap((step) => step.items),
});
const play = (...script: ModelStep[]): Scenario => ({ script });
const http = (status: number, error: object): ModelStep => ({ status, body: { error } });
const retries = (count: number): string[] => [
  `model_providers.scripted.stream_max_retries=${count}`,
];
const hook = (event: string, answer: string): Record<string, string> => ({
  ".codex/hooks.json": hooksJson({ [event]: `cat >/dev/null; ${answer}` }),
});
const edit = (body: string): Scenario => ({
  ...play(patch(envelope(body))),
  files: { "a.txt": "one\n", "b.txt": "b\n", "c.txt": "c\n" },
});
const mcp = (tool: string): Scenario => ({
  ...play(searchTools("demo"), call(tool, { text: "hi" }, "mcp__demo")),
  config: MCP_CONFIG,
});
const plan = (status: string): ModelStep =>
  call("update_plan", { plan: [{ step: "Fix it", status }] });
const search = (id: string, action?: object): ItemStep => ({
  items: [{ type: "web_search_call", id, status: "completed", action }],
});
const signal =
  (name: NodeJS.Signals): Scenario["during"] =>
  async (codex, sandbox) => {
    await until(() => sandbox.model.requests.length > 0);
    codex.child.kill(name);
  };
const interruptAfter =
  (text: string): NonNullable<Scenario["during"]> =>
  async (codex) => {
    let seen = "";
    codex.child.stdout?.on("data", (chunk) => {
      seen += chunk;
    });
    await until(() => seen.includes(text) || codex.child.exitCode !== null);
    codex.child.kill("SIGINT");
  };

const ADD = "*** Add File: new.txt\n+hello";
const UPDATE = "*** Update File: a.txt\n@@\n-one\n+two";
const MOVE = "*** Update File: c.txt\n*** Move to: sub/d.txt\n@@\n-c\n+d";
const DENY = "echo no >&2; exit 2";
const SERVER_ERROR = http(500, { message: "oops" });
const BAD_KEY = http(401, { message: "Incorrect API key provided." });
const DROP: ModelStep = { drop: true };
const reviewed = {
  readOnly: true,
  config: ['approval_policy="on-request"', 'approvals_reviewer="auto_review"'],
};
const withSchema = {
  files: { "schema.json": '{"type":"object"}' },
  runs: [["--output-schema", "schema.json", "go"]],
};
const REVIEW = {
  findings: [],
  overall_correctness: "patch is correct",
  overall_explanation: "No bug.",
  overall_confidence_score: 1,
};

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
    return isChild ? say("It is 4.") : (steps.shift() ?? say("The child says 4."));
  };
}

/** A function, since some scripts count their steps. */
export function execScenarios(): Record<string, Scenario> {
  return {
    "plain-answer": play(say("ok")),
    "no-message": play({ items: [] }),
    "commentary-only": play(together(say("Looking.", "commentary"), shell("true")), { items: [] }),
    "commentary-then-final": play(
      together(say("Looking.", "commentary"), shell("true")),
      say("Fixed.", "final_answer"),
    ),
    "final-then-commentary": play(
      together(say("Fixed.", "final_answer"), say("One more thing.", "commentary")),
    ),
    "empty-final": play(
      together(say("Looking.", "commentary"), shell("true")),
      say("", "final_answer"),
    ),
    "two-json-messages": play(together(say('{"ok":false}'), say('{"ok":true}'))),
    unicode: play(say("a\u2028b\u2029c\u0085d 🙂\r\ne")),
    reasoning: play(
      together(
        {
          items: [
            {
              type: "reasoning",
              summary: ["One.", "Two."].map((text) => ({ type: "summary_text", text })),
            },
          ],
        },
        say("42"),
      ),
    ),
    "output-schema": { ...play(say('{"answer":42}')), ...withSchema },
    "output-schema-violated": { ...play(say("not json")), ...withSchema },
    "warning-unknown-model": { ...play(say("ok")), config: ['model="no-such-model"'] },
    "auto-compact": {
      ...play({ ...shell("echo hi"), inputTokens: 50_000 }),
      config: ["model_auto_compact_token_limit=20000"],
    },

    "command-ok": play(shell("echo hi")),
    "command-nonzero": play(shell("echo bad >&2; exit 3")),
    "command-parallel": play(together(shell("echo one"), shell("echo two"))),
    "command-binary-output": play(shell("printf '\\377\\0\\033[31mred\\033]0;title\\007'")),
    "command-large-output": play(shell("seq 1 300000")),
    "command-still-running": play(shell("sleep 5", { yield_time_ms: 300 })),
    "command-write-stdin": {
      script: ({ input }) => {
        const outputs = input.filter((item) => item.type === "function_call_output");
        const session = Number(/session ID (\d+)/.exec(JSON.stringify(outputs))?.[1]);
        const steps = [
          shell("head -n 1", { tty: true, yield_time_ms: 300 }),
          call("write_stdin", { session_id: session, chars: "abc\n", yield_time_ms: 1000 }),
        ];
        return steps[outputs.length] ?? say("ok");
      },
    },
    "command-sandbox-denied": { ...play(shell("touch x")), readOnly: true },
    "command-declined": {
      ...play(shell("touch x", ESCALATED)),
      readOnly: true,
      config: ['approval_policy="on-request"'],
    },
    "command-declined-by-reviewer": {
      ...play(
        shell("touch x", ESCALATED),
        say(
          '{"risk_level":"high","user_authorization":"unknown","outcome":"deny","rationale":"no"}',
        ),
      ),
      ...reviewed,
    },
    "command-declined-by-hook": {
      ...play(shell("touch x", ESCALATED)),
      ...reviewed,
      files: hook("PermissionRequest", DENY),
    },
    "command-blocked-by-pretooluse": { ...play(shell("touch x")), files: hook("PreToolUse", DENY) },
    "command-forbidden-by-rule": {
      ...play(shell("touch x")),
      files: {
        "../home/.codex/rules/default.rules":
          'prefix_rule(pattern=["touch"], decision="forbidden")',
      },
    },

    "file-add": edit(ADD),
    "file-update": edit(UPDATE),
    "file-delete": edit("*** Delete File: b.txt"),
    "file-move": edit(MOVE),
    "file-multi": edit([ADD, UPDATE, "*** Delete File: b.txt", MOVE].join("\n")),
    "patch-failed-context": edit("*** Update File: a.txt\n@@\n-absent\n+two"),
    "patch-failed-write": edit("*** Add File: a.txt/x.txt\n+x"),
    "patch-read-only": { ...edit(ADD), readOnly: true },
    "patch-declined-by-hook": { ...edit(ADD), ...reviewed, files: hook("PermissionRequest", DENY) },
    "patch-via-shell": play(shell(`apply_patch <<'EOF'\n${envelope(ADD)}EOF\n`)),

    "mcp-ok": mcp("echo"),
    "mcp-tool-error": mcp("fail"),
    "mcp-protocol-error": mcp("crash"),
    "mcp-needs-approval": { ...mcp("write_note"), readOnly: true },
    "todo-list": {
      ...play(plan("pending"), plan("in_progress"), plan("completed")),
      config: ["tools.update_plan.enabled=true"],
    },
    "view-image": {
      ...play(call("view_image", { path: "dot.png" })),
      files: { "dot.png": ONE_PIXEL_PNG },
    },
    "web-search": play(
      together(
        search("ws_1", { type: "search", query: "hooks", queries: ["hooks", "exec"] }),
        search("ws_2", { type: "open_page", url: "https://example.com/" }),
        search("ws_3", { type: "find_in_page", url: "https://example.com/", pattern: "hook" }),
        search("ws_4"),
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

    "hook-failed": { ...play(shell("echo hi")), files: hook("PreToolUse", "exit 1") },
    "hook-prompt-blocked": { ...play(), files: hook("UserPromptSubmit", DENY) },
    "hook-stop-continues": {
      ...play(say("First."), say("Second.")),
      files: hook("Stop", `[ -e seen ] && exit; touch seen; ${DENY}`),
    },

    resume: {
      ...play(say("first"), { ...say("second"), inputTokens: 150 }, say("third")),
      runs: [["go"], ["resume", "--last", "again"], ["resume", "--last", "once more"]],
    },
    "resume-blocked": {
      ...play(say("first"), say("third")),
      files: {
        ".codex/hooks.json": hooksJson({ UserPromptSubmit: `grep -q secret || exit 0; ${DENY}` }),
      },
      runs: [["go"], ["resume", "--last", "secret"], ["resume", "--last", "again"]],
    },
    fork: {
      ...play(say("first"), say("second")),
      runs: [["go"], ["fork", "THREAD", "again"]],
      since: "0.177.3",
    },
    "resume-unknown": {
      ...play(),
      runs: [["resume", "01a2ae0b-0000-7000-8000-000000000000", "hi"]],
    },

    "http-400": play(
      http(400, { message: "The requested model does not exist.", type: "invalid_request_error" }),
    ),
    "http-401": play(BAD_KEY),
    "http-401-retried": { script: () => BAD_KEY, config: retries(2) },
    "http-429": play(http(429, { message: "Slow down." })),
    "http-429-usage-limit": play(http(429, { type: "usage_limit_reached", plan_type: "plus" })),
    "http-500": play(SERVER_ERROR),
    "http-503-overloaded": play(http(503, { code: "server_is_overloaded", message: "Busy." })),
    "quota-exceeded": play({ fail: { code: "insufficient_quota", message: "No quota." } }),
    "context-window-exceeded": play({
      fail: { code: "context_length_exceeded", message: "Too long." },
    }),
    "stream-rate-limit": play({
      fail: { code: "rate_limit_exceeded", message: "Rate limit reached. Please try again in 1s." },
    }),
    "stream-retry-exhausted": { script: () => DROP, config: retries(2) },
    "stream-retry-then-ok": { ...play(DROP, DROP, say("Recovered.")), config: retries(3) },
    "message-then-failure": play(
      together(say("Looking.", "commentary"), shell("true")),
      SERVER_ERROR,
    ),
    "failure-with-existing-output-file": { ...play(SERVER_ERROR), files: { "../answer": "STALE" } },
    "rollout-budget": {
      ...play(shell("echo hi"), shell("echo hi"), shell("echo hi")),
      config: [
        "features.rollout_budget={enabled=true,limit_tokens=50,reminder_at_remaining_tokens=[10]}",
      ],
    },
    "connection-lost": {
      ...play({ hang: true }),
      config: retries(2),
      async during(codex, sandbox) {
        await until(() => sandbox.model.requests.length > 0);
        sandbox.model.close();
        await interruptAfter("waiting for network")(codex, sandbox);
      },
    },
    sigint: { ...play({ hang: true }), during: signal("SIGINT") },
    sigterm: { ...play({ hang: true }), during: signal("SIGTERM") },
    "sigint-during-command": {
      ...play(shell("sleep 5")),
      during: interruptAfter("command_execution"),
    },
  };
}
