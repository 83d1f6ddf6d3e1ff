import type { ItemStep, ModelStep } from "@codex-kit/testing";
import type { ModelScript, RunningCodex, Sandbox } from "@codex-kit/testing/driver";
import { hooksJson } from "../recording.js";

/** One or more runs of `codex exec --json` in a project of their own. */
export interface Scenario {
  script: ModelScript;
  config?: string[];
  files?: Record<string, string | Uint8Array>;
  readOnly?: boolean;
  /**
   * The arguments that follow the options in each run. `THREAD` stands for the first run's thread
   * id. The default is one run with a plain prompt.
   */
  runs?: string[][];
  /** The first Codex version that can play the scenario. */
  since?: string;
  prepare?: (sandbox: Sandbox) => void;
  during?: Interference;
}

/** Something to do while Codex runs, such as sending it a signal. */
export type Interference = (codex: RunningCodex, sandbox: Sandbox) => Promise<void>;

/** The shell code with which a hook denies. */
export const DENY = "echo no >&2; exit 2";

/** Makes Codex ask for approval, and has a model give it in place of a person. */
export const AUTO_REVIEWED = {
  readOnly: true,
  config: ['approval_policy="on-request"', 'approvals_reviewer="auto_review"'],
};

export function play(...script: ModelStep[]): Scenario {
  return { script };
}

/** Joins several steps into one reply of the model. */
export function together(...steps: ItemStep[]): ItemStep {
  return { items: steps.flatMap((step) => step.items) };
}

/** A hooks.json whose one hook reads its input and then runs this shell code. */
export function hookFiles(event: string, answer: string): Record<string, string> {
  return { ".codex/hooks.json": hooksJson({ [event]: `cat >/dev/null; ${answer}` }) };
}
