// What only our own packages share. It may change in any release.
export { outputHook } from "./entries/output.js";
export { replyHook } from "./entries/reply.js";
