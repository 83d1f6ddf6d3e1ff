export { type FoundSession, findSessions, type SessionQuery } from "./find-sessions.js";
export { readSessionFile } from "./session-file.js";
