import { call, type ModelStep, say, shell } from "@codex-kit/testing";
import type { ModelRequest } from "@codex-kit/testing/driver";
import { ESCALATED } from "../../provoke.js";
import { AUTO_REVIEWED, DENY, hookFiles, play, type Scenario, together } from "./scenario.js";

/** Starts a command that waits for input, and then writes to the session that Codex named. */
function typeIntoCommand({ input }: ModelRequest): ModelStep {
  const outputs = input.filter((item) => item.type === "function_call_output");
  const session = Number(/session ID (\d+)/.exec(JSON.stringify(outputs))?.[1]);
  const steps = [
    shell("head -n 1", { tty: true, yield_time_ms: 300 }),
    call("write_stdin", { session_id: session, chars: "abc\n", yield_time_ms: 1000 }),
  ];
  return steps[outputs.length] ?? say("ok");
}

/** Shell commands that succeed, fail, or are refused. */
export function commandScenarios(): Record<string, Scenario> {
  return {
    "command-ok": play(shell("echo hi")),
    "command-nonzero": play(shell("echo bad >&2; exit 3")),
    "command-parallel": play(together(shell("echo one"), shell("echo two"))),
    "command-binary-output": play(shell("printf '\\377\\0\\033[31mred\\033]0;title\\007'")),
    "command-large-output": play(shell("seq 1 300000")),
    "command-still-running": play(shell("sleep 5", { yield_time_ms: 300 })),
    "command-write-stdin": { script: typeIntoCommand },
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
      ...AUTO_REVIEWED,
    },
    "command-declined-by-hook": {
      ...play(shell("touch x", ESCALATED)),
      ...AUTO_REVIEWED,
      files: hookFiles("PermissionRequest", DENY),
    },
    "command-blocked-by-pretooluse": {
      ...play(shell("touch x")),
      files: hookFiles("PreToolUse", DENY),
    },
    "command-forbidden-by-rule": {
      ...play(shell("touch x")),
      files: {
        "../home/.codex/rules/default.rules":
          'prefix_rule(pattern=["touch"], decision="forbidden")',
      },
    },
  };
}
