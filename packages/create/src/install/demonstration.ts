import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { TRIAL_VARIABLE } from "@codex-kit/hooks/internal";
import { type HookEventName, type HookInput, judgeHook, type Verdict } from "@codex-kit/protocol";
import { sampleHookInput } from "@codex-kit/protocol/internal";
import type { BuiltBundle } from "../build-output.js";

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

export interface Demonstration {
  /** What the guard answered, for the user. */
  lines: string[];
  /** How that differs from the template's answers, if it does. */
  failure?: string;
}

export function eventToDemonstrate(events: HookEventName[]): HookEventName | undefined {
  return TRIALS.find(({ event }) => events.includes(event))?.event;
}

/** Gives a built hook one call that its template denies, and one that it allows. */
export function demonstrate(bundle: BuiltBundle, cwd: string): Demonstration {
  const trial = TRIALS.find(({ event }) => event === bundle.event) as Trial;
  const name = basename(bundle.source);

  const denial = callBundle(bundle.path, trial, trial.denied, cwd);
  if (denial.status !== "blocked") {
    const failure = `${name} did not deny "${trial.denied}" (${denial.error ?? denial.status})`;
    return { lines: [], failure };
  }
  const reasonLines = (denial.reason ?? "").split("\n").map((line) => `           ${line}`);
  const lines = [`  denied   ${trial.denied}`, ...reasonLines];

  // A guard that is broken denies everything, so only this second call shows that it works.
  const pass = callBundle(bundle.path, trial, trial.allowed, cwd);
  if (pass.status !== "completed") {
    const failure = `${name} did not allow "${trial.allowed}" (${pass.reason ?? pass.error})`;
    return { lines, failure };
  }
  return { lines: [...lines, `  allowed  ${trial.allowed}`] };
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
    // These calls are not an agent's, so the hook stores nothing of them.
    env: { ...process.env, [TRIAL_VARIABLE]: "1", CODEX_KIT_DECISIONS: "off" },
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
  return judgeHook(event, { stdout, stderr, exitCode: status });
}
