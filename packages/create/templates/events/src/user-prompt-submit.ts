import { userPromptSubmitHook, userPromptSubmitOutput } from "@codex-kit/hooks";

const SECRETS = {
  "a private key": /-----BEGIN [A-Z ]*PRIVATE KEY-----/,
  "an AWS access key": /\bAKIA[A-Z\d]{16}\b/,
  "a GitHub token": /\bgh[pousr]_\w{36}/,
  "an API key": /\bsk-[\w-]{32}/,
};

// Keeps a pasted secret from being sent to the model.
export default userPromptSubmitHook({ unexpectedError: "block" }, ({ prompt }) => {
  const [found] = Object.entries(SECRETS).find(([, pattern]) => pattern.test(prompt)) ?? [];
  if (found)
    return userPromptSubmitOutput({
      decision: "block",
      reason: `The prompt seems to hold ${found}.`,
    });
});
