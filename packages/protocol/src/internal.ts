// What only our own packages share. It may change in any release.
export * from "./generated/wire-events.js";
export { folderOfCall, withFolder } from "./hooks/call-folder.js";
export { type Shell, shellOfCall, withShell } from "./hooks/call-shell.js";
export { timeOfCall, withTime } from "./hooks/call-time.js";
export { HOOK_EVENTS, isHookEventName } from "./hooks/events.js";
export { isBlank, MAX_ANSWER_DEPTH, nestsDeeperThan, trimLikeCodex } from "./hooks/json-rules.js";
export { judgeHook } from "./hooks/judge.js";
export {
  aliasesOf,
  matcherApplies,
  matcherNames,
  namesMatch,
  portableRegex,
  regexMatches,
} from "./hooks/matcher.js";
export type { WireEvent } from "./hooks/wire.js";
export type { JsonObject } from "./jsonl/json.js";
export { LineReader } from "./jsonl/line-reader.js";
export {
  AppServer,
  type HookListing,
  type ListedHook,
  type ServerMessage,
} from "./node/app-server.js";
export { codexHome } from "./node/codex-home.js";
export {
  type CodexExit,
  type CodexLaunch,
  type CodexProcess,
  startCodex,
  stopCodex,
} from "./node/codex-process.js";
export * from "./node/plugin.js";
export { projectTest } from "./node/project-folders.js";
export { sampleHookInput } from "./node/sample-input.js";
export { sessionPathsIn } from "./node/session-paths.js";
export { appendSession } from "./sessions/join-files.js";
export { afterRequestHeading, requestIn } from "./sessions/messages.js";
export { hasStarted } from "./sessions/new-call.js";
export { fs, paths } from "./support/builtins.js";
export { count } from "./support/count.js";
export { attempt, errorCode, errorMessage, errorText } from "./support/errors.js";
export { ignoredByGit, runGit } from "./support/git.js";
export { isRecord } from "./support/is-record.js";
export { jsonObjectIn } from "./support/json-object.js";
export { MANIFEST_SUFFIX, manifestPathFor } from "./support/manifest-path.js";
export { ancestors, inRealFolder, isInside, realPathOf } from "./support/paths.js";
export { gitRootOf, isGitRoot, isMarkedBy, projectRoot } from "./support/project-root.js";
export { readPart } from "./support/read-part.js";
export { shellWord, singleQuoted } from "./support/shell-quoting.js";
export { isWindowsPath } from "./support/windows-path.js";
