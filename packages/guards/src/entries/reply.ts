// A guard's UserPromptSubmit entry. It runs before every prompt, so it must not load the analysis.
import { type Hook, userPromptSubmitHook, userPromptSubmitOutput } from "@codex-kit/hooks";
import { callOf, GUARD_TIMEOUT } from "@codex-kit/hooks/internal";
import { answerMentions, answerReply, type Response, toBoth } from "../grants/answer-reply.js";
import { mentionedCodesIn, repliesIn } from "../grants/replies.js";
import { ENTRY_TITLES } from "./config.js";

const NESTED_CODEX =
  "The guard took no reply from this prompt, since this Codex was started by another one's tool call (CODEX_THREAD_ID is set). Only the user can reply.";

/** Makes the hook that takes the user's reply. Whatever goes wrong in it, the prompt goes through. */
export function replyHook(): Hook<"UserPromptSubmit"> {
  const config = { statusMessage: ENTRY_TITLES.reply, timeout: GUARD_TIMEOUT };
  return userPromptSubmitHook({ ...config, unexpectedError: "continue" }, (input, context) => {
    // A subagent's prompt is the model's own text.
    if (callOf(context)?.kind !== "live" || input.agent_id) return undefined;
    const replies = repliesIn(input.prompt);
    if (replies.length === 0) {
      return outputFor(answerMentions(mentionedCodesIn(input.prompt), input.session_id));
    }

    // Codex gives this variable to tool calls and not to hooks, so here it can only be inherited.
    if (process.env.CODEX_THREAD_ID) return outputFor([toBoth(NESTED_CODEX)]);
    return outputFor(replies.map((reply) => answerReply(reply, input.session_id)));
  });
}

function outputFor(responses: Response[]) {
  if (responses.length === 0) return undefined;
  return userPromptSubmitOutput({
    systemMessage: responses.map(({ forUser }) => forUser).join("\n"),
    additionalContext: responses.map(({ forModel }) => forModel).join("\n"),
  });
}
