// A user who talks to real Codex over several turns, with a scripted model on the other side.
import { readDecisions } from "@codex-kit/hooks/decisions";
import { call, say, shell } from "@codex-kit/testing";
import { runTurn, startThread } from "@codex-kit/testing/driver";
import { searchTools, waitFor } from "@codex-kit/tools/provoke";
import { testProject } from "@codex-kit/tools/test-support";

const SPAWNED_AGENT_ID = /agent_id\\":\\"([\w-]+)/g;

export const bash = (command, extra = {}) => shell(command, { login: false, ...extra });

/** The source of a guard. `rules` and `options` are code. */
export const readyGuard = (rules, options = "{}") =>
  `import { forbid, guard, protect, recommended } from "@codex-kit/guards";
  export default guard(${rules}, ${options});`;

/** The code that the last deny among these hooks offers. */
export function codeIn({ hooks }) {
  const reasons = hooks.map(({ reason }) => reason).join("\n");
  return [...reasons.matchAll(/"allow (\w+)"/g)].at(-1)?.[1];
}

/** Starts a thread. Each `tell` is one turn, in which the model takes these steps. */
export async function conversationIn(project) {
  const server = await project.sandbox.appServer();
  const threadId = await startThread(server, project.path());
  function tell(prompt, steps = []) {
    const toStep = (step) => (typeof step === "string" ? bash(step) : step);
    project.sandbox.model.play(Array.isArray(steps) ? steps.map(toStep) : steps);
    return runTurn(server, project.path(), { prompt, threadId });
  }
  return { threadId, tell, close: () => server.close() };
}

/** Plays a parent that gives a subagent this task and waits for it, and that subagent. */
export function delegating(task, childSteps, laterSteps = []) {
  const child = [...childSteps];
  const parent = [
    () => searchTools("spawn agent"),
    () => call("spawn_agent", { message: `CHILD TASK\n${task}` }, "multi_agent_v1"),
    (conversation) => waitFor([...conversation.matchAll(SPAWNED_AGENT_ID)].at(-1)?.[1]),
    ...laterSteps.map((step) => () => step),
  ];
  return ({ input }) => {
    const conversation = JSON.stringify(input);
    const isChild = input.some(
      ({ role, content }) => role === "user" && JSON.stringify(content).includes("CHILD TASK"),
    );
    return (isChild ? child.shift() : parent.shift()?.(conversation)) ?? say("Done.");
  };
}

/** What the model was last told of its tool calls, in order. */
export function toolOutputs(project) {
  const { input } = project.sandbox.model.requests.at(-1);
  return input.filter(({ type }) => type.endsWith("call_output")).map(({ output }) => output);
}

/** The decision log, as "outcome rule". */
export async function logOf(project) {
  const folder = `${project.sandbox.codexHome}/codex-kit/decisions`;
  const lines = [];
  for await (const { outcome, rule } of readDecisions({ folder })) lines.push(`${outcome} ${rule}`);
  return lines;
}

/** A project whose `src/guard.ts` is this source, built and trusted. */
export async function guarded(source, options, files = {}) {
  const project = await testProject({ "src/guard.ts": source, ...files }, options);
  await project.build();
  await project.trust();
  return project;
}

/** Takes Codex's trust from the first entry alone, as an upgrade of Codex does. */
export function untrustFirstEntry(project) {
  const file = "../home/.codex/config.toml";
  project.write({ [file]: project.read(file).replace(":pre_tool_use:0:0", ":pre_tool_use:9:9") });
}
