// The work of the rule `secrets.in-output`, which replaces an output that holds a secret.
import { type PostToolUseInput, type PostToolUseOutput, postToolUseOutput } from "@codex-kit/hooks";
import { MASK, Masker, withFindings } from "@codex-kit/hooks/internal";
import { isRecord } from "@codex-kit/protocol/internal";
import { exitCodeIn } from "../transcript.js";
import type { GuardMode } from "./config.js";

export const MASKING_RULE = "secrets.in-output";

const EXPLANATION = `The call has run, and this is its output with each secret shown as ${MASK}; the real values are unchanged, so never write that word in their place.`;

/** The answer to a call whose output holds a secret. Undefined for any other. */
export function maskedOutput(
  input: PostToolUseInput,
  mode: GuardMode,
): PostToolUseOutput | undefined {
  const masker = new Masker(process.cwd(), input.cwd);
  const parts = partsOf(input.tool_response);
  const masked = masker.data(parts, (text) => masker.output(text));
  if (JSON.stringify(masked) === JSON.stringify(parts)) return undefined;

  const finding = { rule: MASKING_RULE, reason: "The output held a secret." };
  if (mode === "observe") {
    return withFindings(postToolUseOutput(), [{ ...finding, outcome: "would-deny" }]);
  }
  // The reason takes the place of the whole result, of which the exit code is a part.
  const exitCode = input.tool_name === "Bash" ? exitCodeIn(input) : undefined;
  const status = exitCode === undefined ? [] : [`Process exited with code ${exitCode}`];
  const texts = masked.map((part) => (typeof part === "string" ? part : JSON.stringify(part)));
  const reason = [EXPLANATION, ...status, "Output:", ...texts].join("\n");
  const block = postToolUseOutput({ decision: "block", reason });
  return withFindings(block, [{ ...finding, outcome: "masked" }]);
}

/** What the model would get of a result. That of an MCP tool has items, and may have data too. */
function partsOf(response: unknown): unknown[] {
  if (!isRecord(response) || !Array.isArray(response.content)) return [response];
  const { content, structuredContent } = response;
  const items = content.map(readablePartOf);
  return structuredContent ? [...items, structuredContent] : items;
}

function readablePartOf(item: unknown): unknown {
  if (!isRecord(item)) return item;
  if (item.type === "text") return item.text;
  const isMedia = item.type === "image" || item.type === "audio";
  return isMedia ? `[The ${item.type} is left out.]` : item;
}
