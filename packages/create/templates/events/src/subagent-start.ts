import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { subagentStartHook } from "@codex-kit/hooks";
import { projectRoot } from "@codex-kit/hooks/files";

// Gives every subagent the rules in .codex/subagents.md, if the project has that file.
export default subagentStartHook({ unexpectedError: "continue", timeout: 5000 }, ({ cwd }) => {
  const path = join(projectRoot(cwd), ".codex/subagents.md");
  return existsSync(path) ? readFileSync(path, "utf8").trim() : undefined;
});
