import { subagentStopHook, subagentStopOutput } from "@codex-kit/hooks";

// A subagent's last message is its report to the parent. If a subagent ends in silence, this hook
// asks it once for that report.
export default subagentStopHook(
  { maxContinuations: 1, timeout: 5000 },
  ({ last_assistant_message }) => {
    if (last_assistant_message?.trim()) return;
    return subagentStopOutput({
      decision: "block",
      reason: "Say what you did, what you found and what is left.",
    });
  },
);
