import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { postToolUseHook, postToolUseOutput } from "@codex-kit/hooks";
import { touchedFiles } from "@codex-kit/hooks/files";

const MAX_BYTES = 1_000_000;

/** Many tools allow comments and trailing commas in their JSON files. The readers of these do not. */
const STRICT_JSON = ["package.json", "package-lock.json", "composer.json", "hooks.json"];

// Each pattern matches strings too, so that what looks like a comment inside one is kept.
const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const STRING_OR_TRAILING_COMMA = /("(?:[^"\\\n]|\\.)*"?)|,(?=\s*[}\]])/g;

function withoutExtras(json: string): string {
  const keepString = (match: string, string?: string) => string ?? " ".repeat(match.length);
  return json.replace(STRING_OR_COMMENT, keepString).replace(STRING_OR_TRAILING_COMMA, keepString);
}

function parseError(json: string): unknown {
  try {
    JSON.parse(json);
    return undefined;
  } catch (error) {
    return error;
  }
}

function jsonError(path: string, text: string): unknown {
  if (STRICT_JSON.includes(basename(path))) return parseError(text);
  const error = parseError(withoutExtras(text));
  if (error === undefined) return undefined;
  // Programs such as jq write one value a line, or nothing at all.
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  const isValuePerLine = lines.every((line) => parseError(line) === undefined);
  return isValuePerLine ? undefined : error;
}

function problemIn(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_BYTES) return undefined;
  const text = new TextDecoder().decode(readFileSync(path));
  if (/^<{7} /m.test(text) && /^>{7} /m.test(text)) return `${path} has merge conflict markers.`;
  if (!path.endsWith(".json")) return undefined;
  const error = jsonError(path, text);
  return error === undefined ? undefined : `${path} is not valid JSON: ${error}`;
}

// Checks the files that a call just changed. A block shows the model the reason in place of the tool's output.
export default postToolUseHook({ matcher: "Bash|apply_patch", timeout: 10_000 }, (input) => {
  const problems = touchedFiles(input).files.flatMap(({ path }) => problemIn(path) ?? []);
  if (problems.length === 0) return;
  return postToolUseOutput({ decision: "block", reason: problems.join("\n") });
});
