import { preModelRequestHook } from "@codex-kit/hooks";
import { addToJournal } from "./lib/journal.js";

// Notes each retry of a request, which explains a slow session afterwards.
// Codex never reads this event's answer.
export default preModelRequestHook({ unexpectedError: "continue", timeout: 5000 }, (input) => {
  const { session_id: session, model, attempt_number: attempt } = input;
  if (attempt > 1) addToJournal({ event: "retry", session, model, attempt });
});
