import type { PreToolUseInput } from "@codex-kit/hooks";
import type { Analysis } from "@codex-kit/hooks/files";
import { subjectOf } from "@codex-kit/hooks/internal";
import { quote } from "../quote.js";

/** Shows the user what they would allow, on one line and without secrets. */
export function quoteCall(call: Analysis, input: PreToolUseInput): string {
  const folder = call.roots.includes(call.cwd) ? "" : ` in ${quote(call.cwd)}`;
  return `${describe(input)}${folder}`.replaceAll("\n", " ⏎ ");
}

function describe(input: PreToolUseInput): string {
  const subject = subjectOf(input) ?? "";
  if (input.tool_name === "Bash") return quote(subject);
  if (input.tool_name === "apply_patch") return `a patch of ${quote(subject)}`;
  return quote(`${input.tool_name} ${JSON.stringify(input.tool_input)}`);
}
