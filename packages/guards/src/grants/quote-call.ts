import type { PreToolUseInput } from "@codex-kit/hooks";
import type { Analysis } from "@codex-kit/hooks/files";
import { commandSubject, sharedMasker } from "@codex-kit/hooks/internal";
import { quote, quotePath } from "../quote.js";

const MAX_FILES = 10;

/** Shows the user what they would allow, on one line and without secrets. */
export function quoteCall(call: Analysis, input: PreToolUseInput): string {
  const folder = call.roots.includes(call.cwd) ? "" : ` in ${quote(call.cwd)}`;
  return `${describe(call, input)}${folder}`.replaceAll("\n", " ⏎ ");
}

function describe(call: Analysis, input: PreToolUseInput): string {
  const masker = sharedMasker(call.root);
  if (call.tool === "Bash") return quote(commandSubject(call, masker));
  if (call.tool === "apply_patch") {
    const files = new Set(call.effects.flatMap(({ path }) => path ?? []));
    const names = [...files].slice(0, MAX_FILES).map((path) => quotePath(call, path));
    if (files.size > MAX_FILES) names.push(`${files.size - MAX_FILES} more`);
    return names.length > 0 ? `a patch of ${names.join(", ")}` : "a patch";
  }
  return quote(`${call.tool} ${JSON.stringify(masker.data(input.tool_input))}`);
}
