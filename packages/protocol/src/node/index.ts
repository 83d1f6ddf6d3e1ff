export { type FoundSession, findSessions, type SessionQuery } from "./find-sessions.js";
export {
  type RunCall,
  type RunSession,
  type RunWithSession,
  readRunWithSession,
} from "./run-session.js";
export { readSessionFile } from "./session-file.js";
