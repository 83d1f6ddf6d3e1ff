import { sessionEndHook } from "@codex-kit/hooks";
import { addToJournal } from "./lib/journal.js";

// Notes where each saved session ran, so that you can find it for `codex resume`.
// Codex gives this event 3 seconds at most.
export default sessionEndHook({ unexpectedError: "continue", timeout: 3000 }, (input) => {
  if (!input.transcript_path) return;
  addToJournal({ event: "session ended", session: input.session_id, cwd: input.cwd });
});
