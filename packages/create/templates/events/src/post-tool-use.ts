import { readFileSync, statSync } from "node:fs";
import { postToolUseHook, postToolUseOutput } from "@codex-kit/hooks";
import { touchedFiles } from "@codex-kit/hooks/files";

const MAX_BYTES = 1_000_000;
const ALLOWS_COMMENTS = /([tj]sconfig[^\\/]*|devcontainer|\.vscode[\\/].*)\.json$/;

function problemIn(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_BYTES) return undefined;
  const text = new TextDecoder().decode(readFileSync(path));
  if (/^<{7} /m.test(text)) return `${path} has merge conflict markers.`;
  try {
    if (path.endsWith(".json") && !ALLOWS_COMMENTS.test(path)) JSON.parse(text);
  } catch (error) {
    return `${path} is not valid JSON: ${error}`;
  }
}

// Checks the files that a call just changed. A block shows the model the reason in place of the tool's output.
export default postToolUseHook({ matcher: "Bash|apply_patch", timeout: 10_000 }, (input) => {
  const problems = touchedFiles(input).files.flatMap(({ path }) => problemIn(path) ?? []);
  if (problems.length > 0)
    return postToolUseOutput({ decision: "block", reason: problems.join("\n") });
});
