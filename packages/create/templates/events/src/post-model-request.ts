import { postModelRequestHook } from "@codex-kit/hooks";
import { addToJournal } from "./lib/journal.js";

// Keeps an account of the tokens that each request used, and of why any failed.
// Codex never reads this event's answer.
export default postModelRequestHook({ unexpectedError: "continue", timeout: 5000 }, (input) => {
  const { session_id: session, model, status, error, token_usage: usage } = input;
  addToJournal({ event: `request ${status}`, session, model, usage, error });
});
