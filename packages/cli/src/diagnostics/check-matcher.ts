import { HOOK_EVENTS, type HookEventName } from "@codex-kit/protocol";
import { matcherNames, namesMatch } from "@codex-kit/protocol/wire";
import { type Diagnostic, diagnostic } from "./diagnostic.js";

const CASED_TOOLS = ["Bash", "Edit", "Write", "apply_patch"];
/** What other agents, or the model, call a tool. No hook ever gets these names. */
const FOREIGN_TOOLS =
  /^(shell|sh|exec|exec_command|local_shell|shell_command|patch|ApplyPatch|Read|Glob|Grep|LS|MultiEdit|NotebookEdit|Task|TodoWrite|WebFetch|WebSearch|web_search|tool_search)$/i;
const TOOL_ADVICE =
  "Commands are Bash and edits are apply_patch. Names are case-sensitive and joined by |. For a whole MCP server write mcp__NAME__.*, with _ for -.";

/** Codex's tool names are open-ended, so this knows only the usual mistakes. */
function isNoTool(name: string): boolean {
  const isMiscased =
    !CASED_TOOLS.includes(name) &&
    CASED_TOOLS.some((tool) => tool.toLowerCase() === name.toLowerCase());
  return (
    isMiscased || FOREIGN_TOOLS.test(name) || (/^mcp(_|$)/.test(name) && !/^mcp__.+__./.test(name))
  );
}

function isNoToolPattern(pattern: string): boolean {
  const exact = /^\^(\w+)\$$/.exec(pattern)?.[1];
  return exact ? isNoTool(exact) : /[ ,-](?![?*])/.test(pattern);
}

/** Tests values as Codex does. Rejects if Rust's regex would. */
export async function matcherTest(
  matcher: string | undefined,
): Promise<(value: string) => boolean> {
  const names = matcherNames(matcher);
  if (names !== "regex") return (value) => names === "all" || namesMatch(names, value);
  // JavaScript's RegExp accepts and rejects other patterns. This is slow to load, so only a regex pays for it.
  const { RRegex } = await import("rregex");
  const regex = new RRegex(matcher as string);
  return (value) =>
    (value === "apply_patch" ? [value, "Edit", "Write"] : [value]).some((name) =>
      regex.isMatch(name),
    );
}

export async function checkMatcher(
  event: HookEventName,
  matcher: string,
  place: string,
): Promise<Diagnostic[]> {
  const { matcherField, matcherValues } = HOOK_EVENTS[event];
  const names = matcherNames(matcher);
  if (names === "all") return [];
  if (!matcherField) return [diagnostic("matcher-ignored", place, { event })];
  const advice = matcherValues
    ? `Its ${matcherField} is one of ${matcherValues.join(", ")}.`
    : TOOL_ADVICE;
  const report = (parts: string[], isDead: (part: string) => boolean): Diagnostic[] => {
    const dead = parts.filter(isDead);
    if (dead.length === parts.length)
      return [diagnostic("matcher-never-matches", place, { matcher, advice })];
    return dead.length > 0
      ? [diagnostic("matcher-part-unused", place, { parts: dead.join(", "), advice })]
      : [];
  };
  const isTools = matcherField === "tool_name";
  if (names !== "regex") {
    return report(names.filter(Boolean), (name) =>
      matcherValues ? !matcherValues.includes(name) : isTools && isNoTool(name),
    );
  }

  let test: (value: string) => boolean;
  try {
    test = await matcherTest(matcher);
  } catch (error) {
    const reason =
      String(error)
        .trim()
        .split("\n")
        .at(-1)
        ?.replace(/^error: /i, "") ?? "";
    return [diagnostic("invalid-matcher", place, { matcher, reason })];
  }
  if (matcherValues) return report([matcher], () => !matcherValues.some(test));
  const group = /^\^\((?:\?:)?([\w|]+)\)\$$/.exec(matcher)?.[1];
  if (isTools && group) return report(group.split("|"), isNoTool);
  return isTools && !/[([{\\]/.test(matcher) ? report(matcher.split("|"), isNoToolPattern) : [];
}
