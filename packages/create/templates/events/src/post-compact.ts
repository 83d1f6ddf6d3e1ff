import { postCompactHook, postCompactOutput } from "@codex-kit/hooks";

// You know when you compact by hand. This tells you when Codex did it by itself.
export default postCompactHook(
  { matcher: "auto", unexpectedError: "continue", timeout: 5000 },
  () =>
    postCompactOutput({
      systemMessage: "The conversation was summarised. Repeat any instruction that must hold.",
    }),
);
