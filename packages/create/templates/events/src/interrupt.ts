import { interruptHook, interruptOutput } from "@codex-kit/hooks";
import { firstLines, git } from "./lib/git.js";

const MAX_LINES = 10;

// An interrupted turn can leave an edit half done, so this hook shows what is uncommitted.
export default interruptHook({ unexpectedError: "continue", timeout: 3000 }, ({ cwd }) => {
  const changes = git(cwd, "status", "--short");
  if (!changes) return;
  const systemMessage = `Uncommitted after the interrupt:\n${firstLines(changes, MAX_LINES)}`;
  return interruptOutput({ systemMessage });
});
