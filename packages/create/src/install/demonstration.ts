import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { type HookEventName, type HookInput, judgeHook, type Verdict } from "@codex-kit/protocol";
import { sampleHookInput } from "@codex-kit/protocol/internal";
import { bundlesBySource } from "../build-output.js";
import { sourcePath } from "../events.js";
import type { Project } from "../project-files.js";
import { print } from "../terminal.js";

const TIMEOUT_MS = 30_000;

/** Two inputs for a template that guards something. They are only given to the hook, never run. */
interface Trial {
  event: HookEventName;
  denied: string;
  allowed: string;
  fieldsFor(text: string): Partial<HookInput>;
}

const asCommand = (command: string): Partial<HookInput> => ({ tool_input: { command } });

/** The first of these whose event the project has is shown. */
const TRIALS: Trial[] = [
  { event: "PreToolUse", denied: "git push --force", allowed: "git status", fieldsFor: asCommand },
  { event: "PermissionRequest", denied: "sudo ls", allowed: "git status", fieldsFor: asCommand },
  {
    event: "UserPromptSubmit",
    // The made-up key is in two parts, so that no secret scanner reports this file.
    denied: ["Log in with AKIA", "Q7ZK3M2XW5RT6BNP"].join(""),
    allowed: "Fix the failing test.",
    fieldsFor: (prompt) => ({ prompt }),
  },
];

/** Shows one denied and one allowed call through the built guard. Returns what went wrong, if anything did. */
export function demonstrate({ dir, events, layout }: Project): string | undefined {
  const trial = TRIALS.find(({ event }) => events.includes(event));
  if (!trial) {
    print("None of these hooks guards a command or a prompt, so there is no deny to show.");
    return undefined;
  }
  const source = sourcePath(trial.event);
  const bundle = bundlesBySource(resolve(dir, layout.output)).get(join(dir, source));
  if (!bundle) return `the build wrote no bundle for ${source}`;

  const cwd = resolve(dir, layout.codexFolder ?? ".");
  const denial = callBundle(bundle, trial, trial.denied, cwd);
  if (denial.status !== "blocked") {
    return `${source} did not deny "${trial.denied}" (${denial.error ?? denial.status})`;
  }
  const reasonLines = (denial.reason ?? "").split("\n");
  print(`  denied   ${trial.denied}`, ...reasonLines.map((line) => `           ${line}`));

  // A guard that is broken denies everything, so only this second call shows that it works.
  const pass = callBundle(bundle, trial, trial.allowed, cwd);
  if (pass.status !== "completed") {
    return `${source} did not allow "${trial.allowed}" (${pass.reason ?? pass.error})`;
  }
  print(`  allowed  ${trial.allowed}`);
  return undefined;
}

function callBundle(
  bundle: string,
  { event, fieldsFor }: Trial,
  text: string,
  cwd: string,
): Verdict {
  const input = sampleHookInput(event, { ...fieldsFor(text), cwd });
  const { stdout, stderr, status } = spawnSync(process.execPath, [bundle], {
    cwd,
    input: JSON.stringify(input),
    // These calls are not an agent's, so they stay out of the user's decision log.
    env: { ...process.env, CODEX_KIT_DECISIONS: "off" },
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
  return judgeHook(event, { stdout, stderr, exitCode: status });
}
