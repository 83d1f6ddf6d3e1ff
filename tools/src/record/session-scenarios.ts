import { call, type ItemStep, type ModelStep, patch, say, shell } from "@codex-kit/testing";
import type { AppServer, ModelScript, Sandbox } from "@codex-kit/testing/driver";
import { searchTools, until, waitFor } from "../provoke.js";
import { envelope, MCP_CONFIG } from "./exec-scenarios.js";

/** Makes Codex write one or more session files. */
export interface SessionScenario {
  config?: string[];
  /** The names of the session files, in the order in which their threads start. Null drops one. */
  threads: (string | null)[];
  play(sandbox: Sandbox): Promise<void>;
}

const CHILD_TASK = "CHILD TASK: look around";

const addFile = (path: string): string => envelope(`*** Add File: ${path}\n+hello`);

/** The model runs JavaScript that calls tools, as it does in code mode. */
function script(input: string): ItemStep {
  return { items: [{ type: "custom_tool_call", name: "exec", input }] };
}

async function exec(sandbox: Sandbox, steps: ModelScript, ...args: string[]): Promise<void> {
  sandbox.model.play(steps);
  const options = ["--skip-git-repo-check", "--dangerously-bypass-hook-trust"];
  const run = await sandbox.run(["exec", ...options, "-s", "danger-full-access", ...args]);
  if (run.exitCode !== 0) throw new Error(`codex exec failed: ${run.stderr}`);
}

async function trustingServer(sandbox: Sandbox): Promise<AppServer> {
  const server = await sandbox.appServer();
  const { hooks } = await server.listHooks(sandbox.project);
  await server.trust(hooks);
  return server;
}

async function openThread(server: AppServer, method: string, params: object): Promise<string> {
  const policy = { approvalPolicy: "never", sandbox: "danger-full-access" };
  const reply = await server.request<{ thread: { id: string } }>(method, { ...policy, ...params });
  return reply.thread.id;
}

/** Runs a turn to its end. `during` gets the id of the turn once it has started. */
async function takeTurn(
  server: AppServer,
  threadId: string,
  text: string,
  during?: (turnId: string) => Promise<unknown>,
): Promise<void> {
  const ended = server.waitFor(({ method }) => method === "turn/completed", "the turn", 60_000);
  const input = [{ type: "text", text, text_elements: [] }];
  const started = await server.request<{ turn: { id: string } }>("turn/start", { threadId, input });
  await during?.(started.turn.id);
  await ended;
}

/** Plays the steps in order. A step that is a function is given all that the model was told. */
function inOrder(...steps: (ModelStep | ((told: string) => ModelStep))[]): ModelScript {
  return ({ input }) => {
    const step = steps.shift() ?? say("Done.");
    return typeof step === "function" ? step(JSON.stringify(input)) : step;
  };
}

function typeIntoProcess(told: string): ModelStep {
  const processId = Number(/session ID (\d+)/.exec(told)?.[1]);
  return call("write_stdin", { session_id: processId, chars: "abc\n", yield_time_ms: 5000 });
}

/** Plays a parent and its subagent, which runs one command. */
function withChild(parent: ModelScript): ModelScript {
  const childSteps = [shell("echo child"), say("The child is done.")];
  return (request) => {
    const messages = request.input.filter((item) => item.type.endsWith("message"));
    const isChild = JSON.stringify(messages).includes(CHILD_TASK);
    if (isChild) return childSteps.shift() ?? say("Done.");
    return typeof parent === "function" ? parent(request) : say("Done.");
  };
}

function subagent(name: string, forkContext: boolean): SessionScenario {
  const spawn = { message: CHILD_TASK, fork_context: forkContext };
  return {
    threads: [`${name}-parent`, `${name}-child`],
    async play(sandbox) {
      await exec(sandbox, [shell("echo earlier"), say("Ready.")], "Get ready");
      const parent = inOrder(
        searchTools("spawn agent"),
        call("spawn_agent", spawn, "multi_agent_v1"),
        (told) => waitFor(/agent_id\\":\\"([\w-]+)/.exec(told)?.[1] ?? ""),
      );
      await exec(sandbox, withChild(parent), "resume", "--last", "Delegate");
    },
  };
}

export const SESSION_SCENARIOS: SessionScenario[] = [
  {
    threads: ["calls"],
    config: [...MCP_CONFIG, "tools.update_plan.enabled=true"],
    play(sandbox) {
      sandbox.write({ "sub/a.txt": "one\n" });
      const steps = inOrder(
        shell("echo hi"),
        shell("echo bad >&2; exit 3"),
        shell("touch forbidden"),
        shell("echo 'Command blocked by PreToolUse hook: no. Process exited with code 9'"),
        shell("cat a.txt", { workdir: "sub" }),
        shell("echo rewrite-me"),
        shell("head -n 1; exit 4", { tty: true, yield_time_ms: 300 }),
        typeIntoProcess,
        patch(addFile("new.txt")),
        patch(addFile("forbidden.txt")),
        patch(envelope("*** Update File: sub/a.txt\n@@\n-absent\n+two")),
        shell(`apply_patch <<'EOF'\n${addFile("heredoc.txt")}EOF\n`),
        call("update_plan", { plan: [{ step: "Fix it", status: "pending" }] }),
        searchTools("demo"),
        call("echo", { text: "hi" }, "mcp__demo"),
        call("echo", { text: "forbidden" }, "mcp__demo"),
        { items: [{ type: "web_search_call", action: { type: "search", query: "hooks" } }] },
      );
      return exec(sandbox, steps, "Try every kind of call");
    },
  },
  {
    threads: ["resume"],
    config: ["model_auto_compact_token_limit=20000"],
    async play(sandbox) {
      await exec(sandbox, [patch(addFile("first.txt")), say("First.")], "Write a file");
      const compacting = [{ ...shell("ls"), inputTokens: 50_000 }, say("Summary."), say("Second.")];
      await exec(sandbox, compacting, "resume", "--last", "Look again");
      sandbox.write({ "block-stop": "" });
      await exec(sandbox, [say("Third."), say("Fourth.")], "resume", "--last", "Look again");
    },
  },
  {
    threads: ["fork-parent", "fork-child", "fork-grandchild"],
    async play(sandbox) {
      const server = await trustingServer(sandbox);
      let threadId = await openThread(server, "thread/start", { cwd: sandbox.project });
      sandbox.model.play([shell("echo parent")]);
      await takeTurn(server, threadId, "Start");
      for (const name of ["child", "grandchild"]) {
        threadId = await openThread(server, "thread/fork", { threadId });
        sandbox.model.play([shell(`echo ${name}`)]);
        await takeTurn(server, threadId, `Go on as the ${name}`);
      }
      await server.close();
    },
  },
  subagent("subagent", false),
  subagent("forked-subagent", true),
  {
    threads: ["subagent-v2-parent", "subagent-v2-child"],
    config: ["features.multi_agent_v2=true"],
    play(sandbox) {
      const parent = inOrder(
        shell("echo earlier"),
        call("spawn_agent", { task_name: "scout", message: CHILD_TASK }, "collaboration"),
        call("wait_agent", { timeout_ms: 15_000 }, "collaboration"),
      );
      return exec(sandbox, withChild(parent), "Delegate");
    },
  },
  {
    threads: ["code-mode"],
    config: [...MCP_CONFIG, "features.code_mode=true"],
    async play(sandbox) {
      sandbox.write({ "sub/a.txt": "one\n" });
      const literal = [
        script(`const first = await tools.exec_command({ cmd: "echo one" });
await tools.exec_command({ cmd: 'cat a.txt; exit 3', workdir: "sub" });
text(first.output);`),
        script(`const patch = ${JSON.stringify(addFile("new.txt"))};
await tools.apply_patch(patch);`),
        script(`await tools.exec_command({ cmd: "echo before" });
await tools.exec_command({ cmd: "touch forbidden" });
await tools.exec_command({ cmd: "echo never" });`),
        script('text(await tools.mcp__demo__echo({ text: "hi" }));'),
      ];
      await exec(sandbox, literal, "Use literal arguments");
      const computed = [
        script('for (const n of [1, 2]) await tools.exec_command({ cmd: "echo " + (n * 2) });'),
        script('await tools.exec_command({ cmd: ["touch", "forbidden"].reverse().join("-") });'),
      ];
      await exec(sandbox, computed, "resume", "--last", "Compute the arguments");
    },
  },
  {
    threads: ["unfinished"],
    async play(sandbox) {
      const server = await trustingServer(sandbox);
      const threadId = await openThread(server, "thread/start", { cwd: sandbox.project });
      sandbox.model.play([{ status: 400, body: { error: { message: "No such model." } } }]);
      await takeTurn(server, threadId, "Fail");
      sandbox.model.play([{ hang: true }]);
      await takeTurn(server, threadId, "Hang", async (turnId) => {
        await until(() => sandbox.model.requests.length > 0);
        await server.request("turn/interrupt", { threadId, turnId });
      });
      await server.close();
    },
  },
  {
    // The reviewer's own file is mostly instructions that no setting shortens.
    threads: ["review", null],
    play(sandbox) {
      const verdict = { findings: [], overall_explanation: "No bug." };
      const steps = [shell("echo review"), say(JSON.stringify(verdict))];
      return exec(sandbox, steps, "review", "Review it");
    },
  },
];
