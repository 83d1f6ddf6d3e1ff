import { type ItemStep, say, shell } from "@codex-kit/testing";
import { play, type Scenario, together } from "./scenario.js";

const WITH_SCHEMA = {
  files: { "schema.json": '{"type":"object"}' },
  runs: [["--output-schema", "schema.json", "go"]],
};

function reasoningStep(...texts: string[]): ItemStep {
  const summary = texts.map((text) => ({ type: "summary_text", text }));
  return { items: [{ type: "reasoning", summary }] };
}

/** Runs that differ in what the model says. */
export function messageScenarios(): Record<string, Scenario> {
  return {
    "plain-answer": play(say("ok")),
    "no-message": play({ items: [] }),
    "commentary-only": play(together(say("Looking.", "commentary"), shell("true")), { items: [] }),
    "commentary-then-final": play(
      together(say("Looking.", "commentary"), shell("true")),
      say("Fixed.", "final_answer"),
    ),
    "final-then-commentary": play(
      together(say("Fixed.", "final_answer"), say("One more thing.", "commentary")),
    ),
    "empty-final": play(
      together(say("Looking.", "commentary"), shell("true")),
      say("", "final_answer"),
    ),
    "two-json-messages": play(together(say('{"ok":false}'), say('{"ok":true}'))),
    unicode: play(say("a\u2028b\u2029c\u0085d 🙂\r\ne")),
    reasoning: play(together(reasoningStep("One.", "Two."), say("42"))),
    "output-schema": { ...play(say('{"answer":42}')), ...WITH_SCHEMA },
    "output-schema-violated": { ...play(say("not json")), ...WITH_SCHEMA },
    "warning-unknown-model": { ...play(say("ok")), config: ['model="no-such-model"'] },
    "auto-compact": {
      ...play({ ...shell("echo hi"), inputTokens: 50_000 }),
      config: ["model_auto_compact_token_limit=20000"],
    },
  };
}
