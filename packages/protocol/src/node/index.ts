export { LineReader } from "../jsonl/line-reader.js";
export { AppServer, type HookListing, type ListedHook, type ServerMessage } from "./app-server.js";
export { codexHome } from "./codex-home.js";
export {
  type CodexExit,
  type CodexLaunch,
  type CodexProcess,
  startCodex,
  stopCodex,
} from "./codex-process.js";
export {
  type FoundSession,
  findSessions,
  type SessionQuery,
  sessionPathsIn,
} from "./find-sessions.js";
export * from "./plugin.js";
export { sampleHookInput } from "./sample-input.js";
export { readSessionFile } from "./session-file.js";
