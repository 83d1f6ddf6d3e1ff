import { BlockError, isTool, preToolUseHook } from "@codex-kit/hooks";
import { runs } from "@codex-kit/hooks/shell";

export default preToolUseHook({ matcher: "Bash", unexpectedError: "block" }, (input) => {
  if (isTool(input, "Bash") && runs(input.tool_input.command, "touch") !== "no") {
    throw new BlockError("This project's guard does not allow touch.");
  }
});
