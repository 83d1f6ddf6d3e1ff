import { userPromptSubmitHook, userPromptSubmitOutput } from "@codex-kit/hooks";
import { findSecret } from "@codex-kit/hooks/secrets";

// Keeps a pasted secret from being sent to the model. Obvious placeholders pass.
export default userPromptSubmitHook({ unexpectedError: "block" }, ({ prompt }) => {
  const kind = findSecret(prompt);
  if (kind === undefined) return;
  return userPromptSubmitOutput({
    decision: "block",
    reason: `The prompt seems to hold ${kind}.`,
  });
});
