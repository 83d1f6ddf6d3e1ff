import { sessionStartHook } from "@codex-kit/hooks";
import { firstLines, git } from "./lib/git.js";

const MAX_LINES = 30;

// Tells the model where the work stands. The hook only advises, so with "continue" Codex goes on
// quietly if it fails.
export default sessionStartHook({ unexpectedError: "continue", timeout: 10_000 }, ({ cwd }) => {
  const status = git(cwd, "status", "--short", "--branch");
  if (status === undefined) return;
  const commits = git(cwd, "log", "--oneline", "-5") ?? "None yet.";
  return `git status:\n${firstLines(status, MAX_LINES)}\n\nRecent commits:\n${commits}`;
});
