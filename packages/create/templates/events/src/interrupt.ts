import { interruptHook, interruptOutput } from "@codex-kit/hooks";
import { git } from "./lib/git.js";

// An interrupted turn can leave an edit half done, so this shows what is uncommitted.
export default interruptHook({ unexpectedError: "continue", timeout: 3000 }, ({ cwd }) => {
  const changes = git(cwd, "status", "--short")?.split("\n").slice(0, 10).join("\n");
  if (changes)
    return interruptOutput({ systemMessage: `Uncommitted after the interrupt:\n${changes}` });
});
