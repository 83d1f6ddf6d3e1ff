import { say, shell } from "@codex-kit/testing";
import { hooksJson } from "../recording.js";
import { DENY, hookFiles, play, type Scenario } from "./scenario.js";

/** Turns that a hook blocks or prolongs, and threads with several turns. */
export function turnScenarios(): Record<string, Scenario> {
  return {
    "hook-failed": { ...play(shell("echo hi")), files: hookFiles("PreToolUse", "exit 1") },
    "hook-prompt-blocked": { ...play(), files: hookFiles("UserPromptSubmit", DENY) },
    "hook-stop-continues": {
      ...play(say("First."), say("Second.")),
      files: hookFiles("Stop", `[ -e seen ] && exit; touch seen; ${DENY}`),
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
  };
}
