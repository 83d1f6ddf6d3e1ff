// The work of the rule `secrets.in-output`, which replaces an output that holds a secret.
import { GlobList } from "@codex-kit/analysis/internal";
import { type PostToolUseInput, type PostToolUseOutput, postToolUseOutput } from "@codex-kit/hooks";
import { MASK, Masker, withFindings } from "@codex-kit/hooks/internal";
import { isRecord, projectRoot, realPathOf } from "@codex-kit/protocol/internal";
import { exitCodeIn } from "../transcript.js";
import type { GuardMode } from "./config.js";

export const MASKING_RULE = "secrets.in-output";

const EXPLANATION = `The call has run, and this is its output with each secret shown as ${MASK}; the real values are unchanged, so never write that word in their place.`;

/** The answer to a call whose output holds a secret. Undefined for any other. */
export function maskedOutput(
  input: PostToolUseInput,
  mode: GuardMode,
  readable: readonly string[],
): PostToolUseOutput | undefined {
  const masker = new Masker(process.cwd(), input.cwd);
  if (readable.length > 0) masker.spareFiles(matcherOf(readable));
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

/** Matches paths as the guard's first entry does, with no more of the analysis than its globs. */
function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const cwd = process.cwd();
  const home = process.getBuiltinModule("node:os").homedir();
  const folders = { roots: [projectRoot(cwd)], home, cwd, shell: "bash" as const };
  const list = new GlobList(globs, folders, { realPath: realPathOf });
  // A link is matched by the file that it leads to, so that it cannot widen the exception.
  return (path) => list.hasPath(list.ofPath(realPathOf(path)));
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
