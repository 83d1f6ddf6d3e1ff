import { HOOK_EVENTS, type HookEventName } from "@codex-kit/protocol";
import { sampleHookInput } from "@codex-kit/protocol/internal";
import { matchesInput } from "../../diagnostics/check-matcher.js";
import { sampleToolCall } from "../run/tool-call.js";

const HARMLESS_COMMAND = "echo hello";
const HARMLESS_PATCH = "*** Begin Patch\n*** Add File: codex-kit-probe.txt\n+hello\n*** End Patch";

/** In a regex, `.*`, `.+`, `\w*` or `\w+`. */
const ANY_TEXT = /(\.|\\w)[*+]/g;
const GROUP_OR_ANCHOR = /\(\?:|[()^$]/g;

/** A harmless input that the matcher selects, or undefined if we can think of none. */
export async function harmlessInput(
  event: HookEventName,
  matcher: string | null,
  cwd: string,
): Promise<object | undefined> {
  for (const input of candidates(event, matcher ?? "", cwd)) {
    if (await matchesInput(event, matcher, input)) return input;
  }
  return undefined;
}

function* candidates(event: HookEventName, matcher: string, cwd: string): Iterable<object> {
  const { matcherField, matcherValues } = HOOK_EVENTS[event];
  const sample = sampleHookInput(event, { cwd });
  if (matcherField === "tool_name") {
    yield sampleToolCall(event, "Bash", HARMLESS_COMMAND, cwd);
    yield sampleToolCall(event, "apply_patch", HARMLESS_PATCH, cwd);
    for (const name of ["spawn_agent", ...namesSuggestedBy(matcher)]) {
      yield { ...sample, tool_name: name, tool_input: {} };
    }
    return;
  }

  yield sample;
  if (!matcherField) return;
  for (const value of matcherValues ?? namesSuggestedBy(matcher)) {
    yield { ...sample, [matcherField]: value };
  }
}

/** Guesses at names that a matcher selects, such as `mcp__db__probe` for `^mcp__db__.*`. */
function namesSuggestedBy(matcher: string): string[] {
  const filled = matcher.replace(ANY_TEXT, "probe");
  return filled.replace(GROUP_OR_ANCHOR, "").split("|");
}
