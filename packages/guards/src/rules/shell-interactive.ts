import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { actionsOf, judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";

export const shellInteractive = { id: "shell.interactive", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "A bare shell, whose later input no hook sees.",
  denies: ["bash", "sudo -i", "zsh -l"],
  allows: ["bash -c 'npm test'", "bash --version"],
};

const REASON =
  "This starts an interactive shell, and what is typed into it is never checked. Run each command as a call of its own.";

function check(call: Analysis): RuleResult {
  return judge(actionsOf(call, "opens-shell"), () => REASON);
}
