import { sessionStartHook } from "@codex-kit/hooks";
import { git } from "./lib/git.js";

const MAX_LINES = 30;

// Tells the model where the work stands. It only advises, so with "continue" a failure goes unnoticed.
export default sessionStartHook({ unexpectedError: "continue", timeout: 10_000 }, ({ cwd }) => {
  const status = git(cwd, "status", "--short", "--branch");
  if (status === undefined) return;
  const commits = git(cwd, "log", "--oneline", "-5") ?? "None yet.";
  return `git status:\n${status.split("\n").slice(0, MAX_LINES).join("\n")}\n\nRecent commits:\n${commits}`;
});
