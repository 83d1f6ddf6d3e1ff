// `runHook` must say what the built bundle does, for any hook and input.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { HOOK_EVENTS, judgeHook } from "@codex-kit/protocol";
import { hookAnswer, hookInput } from "@codex-kit/testing";
import { ROOT } from "@codex-kit/tools/paths";
import { testProject } from "@codex-kit/tools/test-support";
import fc from "fast-check";
import { expect, test } from "vitest";

const SEED = 11;
const HOOKS = 24;
/** A hook does something else for each `model`, which every generated input sets. */
const MODELS = ["a", "b", "c"];
const EVENTS = [
  "PreToolUse",
  "PermissionRequest",
  "PostToolUse",
  "UserPromptSubmit",
  "Stop",
  "SessionStart",
];

const options = fc
  .subarray(
    [
      ["permissionDecision", "deny"],
      ["decision", "block"],
      ["behavior", "allow"],
      ["reason", "No \uD83D"],
      ["continue", false],
      ["suppressOutput", true],
      ["additionalContext", "context"],
      ["systemMessage", "message"],
      ["updatedInput", { command: "ls" }],
    ],
    { maxLength: 3 },
  )
  .map((entries) => JSON.stringify(Object.fromEntries(entries)));

/** The body of a handler, in which `output` is the event's output builder. */
const behaviour = fc.oneof(
  { weight: 3, arbitrary: options.map((json) => `return output(${json})`) },
  { weight: 1, arbitrary: options.map((json) => `await sleep(); return output(${json})`) },
  { weight: 1, arbitrary: options.map((json) => `return hooks.rawOutput(output(${json}).stdout)`) },
  {
    weight: 5,
    arbitrary: fc.constantFrom(
      "return",
      'return "text"',
      "return false",
      "return output({ updatedInput: 1n })",
      'throw new Error("boom")',
      'throw new hooks.BlockError("No.")',
      'setTimeout(() => { throw new hooks.BlockError("Later."); }); await sleep()',
      'setTimeout(() => { throw new Error("stray"); }); await sleep()',
      'Promise.reject(new Error("stray"))',
    ),
  },
);

function rule(event) {
  const policies = [
    undefined,
    "continue",
    ...(HOOK_EVENTS[event].isGuard ? ["block", "block"] : []),
  ];
  const behaviours = fc.array(behaviour, { minLength: MODELS.length, maxLength: MODELS.length });
  return fc.tuple(fc.constantFrom(...policies), behaviours).map(([unexpectedError, bodies]) => {
    const branches = bodies.map((body, index) => `if (model === "${MODELS[index]}") { ${body}; }`);
    return `hook(${JSON.stringify({ unexpectedError })}, async ({ model }) => { ${branches.join("\n")} })`;
  });
}

const generatedHook = fc.constantFrom(...EVENTS).chain((event) => {
  const name = event.charAt(0).toLowerCase() + event.slice(1);
  const configs = ["{}", ...(HOOK_EVENTS[event].isGuard ? ['{ unexpectedError: "block" }'] : [])];
  const composition = fc
    .tuple(fc.constantFrom(...configs), fc.array(rule(event), { minLength: 1, maxLength: 3 }))
    .map(([config, rules]) => `hooks.composeHooks(${config}, [${rules.join(",\n")}])`);
  const input = fc.constantFrom("nonsense", "", JSON.stringify(hookInput("SessionEnd")));
  return fc.tuple(fc.oneof(rule(event), composition), input).map(([expression, badInput]) => ({
    event,
    inputs: [...MODELS.map((model) => JSON.stringify(hookInput(event, { model }))), badInput],
    source: `import * as hooks from "@codex-kit/hooks";
      const { ${name}Hook: hook, ${name}Output: output } = hooks;
      const sleep = () => new Promise((resolve) => setTimeout(resolve, 20));
      export default ${expression};`,
  }));
});

/** A stack names the bundle in one place and the source in the other. The line ends are escaped. */
const withoutFrames = (results) => JSON.stringify(results).replace(/\\+n {4}at [^\\]+/g, "");

test("generated hooks give the same answers in runHook as from their bundles", async () => {
  const samples = fc.sample(generatedHook, { seed: SEED, numRuns: HOOKS });
  const sources = samples.map(({ source }, index) => [`src/hook${index}.mjs`, source]);
  const project = await testProject(Object.fromEntries(sources));
  symlinkSync(join(ROOT, "node_modules"), project.path("node_modules"));
  await project.build("--stable-names");

  const statuses = new Set();
  for (const [index, { event, inputs, source }] of samples.entries()) {
    const name = `hook${index}.mjs`;
    const { default: hook } = await import(project.path(`src/${name}`));
    for (const input of inputs) {
      const inProcess = await hookAnswer(hook, input, { name });
      const { stdout, stderr, status } = await project.run("node", [`.codex/bin/${name}`], {
        input,
      });
      const verdict = judgeHook(event, { stdout, stderr, exitCode: status });
      expect(
        withoutFrames([inProcess.stdout, inProcess.exitCode, judgeHook(event, inProcess)]),
        source + input,
      ).toEqual(withoutFrames([stdout, status, verdict]));
      statuses.add(verdict.status);
    }
  }
  expect([...statuses].sort()).toEqual(["blocked", "completed", "failed", "stopped"]);
});
