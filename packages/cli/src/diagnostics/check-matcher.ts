import { HOOK_EVENTS, type HookEventName } from "@codex-kit/protocol";
import { aliasesOf, matcherApplies, matcherNames } from "@codex-kit/protocol/internal";
import { asError, type Diagnostic, diagnostic } from "./diagnostic.js";

const COMMON_TOOLS = ["Bash", "apply_patch", "spawn_agent"];
const KNOWN_NAMES = COMMON_TOOLS.flatMap((tool) => [tool, ...aliasesOf(tool)]);
/** What other agents, or the model, call a tool. No hook ever gets these names. */
const NAMES_OF_SHELL = ["shell", "sh", "exec", "exec_command", "local_shell", "shell_command"];
const FOREIGN_TOOLS =
  /^(patch|ApplyPatch|Read|Glob|Grep|LS|MultiEdit|NotebookEdit|Task|TodoWrite|WebFetch|WebSearch|web_search|tool_search)$/i;
const TOOL_ADVICE =
  "Commands are Bash and edits are apply_patch. Names are case-sensitive and joined by |. For a whole MCP server write mcp__NAME__.*, with _ for -.";

/** A regex that only lists names, such as `^(Bash|apply_patch)$`. The group is the list. */
const ANCHORED_LIST = /^\^\((?:\?:)?([\w|]+)\)\$$/;
/** A regex for one name, such as `^Bash$`. The group is the name. */
const ANCHORED_NAME = /^\^(\w+)\$$/;
const BRACKET_OR_BACKSLASH = /[([{\\]/;
/** A space, a comma or a hyphen that no `?` or `*` makes optional. No tool's name holds one. */
const REQUIRED_SEPARATOR = /[ ,-](?![?*])/;

type RegexTest = (value: string) => boolean;

/** The alternatives of a matcher, and those among them that can never match. */
interface MatcherParts {
  all: string[];
  unused: string[];
}

/** Whether Codex would call the hook on this input. It rejects if Rust's regex would. */
export async function matchesInput(
  event: HookEventName,
  matcher: string | null | undefined,
  input: object,
): Promise<boolean> {
  return matcherApplies(event, matcher, input, await matcherTest(matcher));
}

/** The regex test that `matcherApplies` needs. A caller with many inputs can keep it. */
export async function matcherTest(matcher: string | null | undefined): Promise<RegexTest> {
  if (!matcher || matcherNames(matcher) !== "regex") return () => true;
  return regexTest(matcher);
}

/** Finds a matcher that Codex ignores or rejects, or that can never match. */
export async function checkMatcher(
  event: HookEventName,
  matcher: string,
  place: string,
): Promise<Diagnostic[]> {
  const { matcherField, matcherValues } = HOOK_EVENTS[event];
  const names = matcherNames(matcher);
  if (names === "all") return [];
  if (!matcherField) return [diagnostic("matcher-ignored", place, { event })];

  let parts: MatcherParts;
  if (names === "regex") {
    try {
      parts = partsOfRegex(event, matcher, await regexTest(matcher));
    } catch (error) {
      return [diagnostic("invalid-matcher", place, { matcher, reason: regexFault(error) })];
    }
  } else {
    parts = partsOfList(event, names.filter(Boolean));
  }

  let advice = TOOL_ADVICE;
  if (matcherValues) advice = `Its ${matcherField} is one of ${matcherValues.join(", ")}.`;
  if (parts.unused.length === parts.all.length) {
    return [diagnostic("matcher-never-matches", place, { matcher, advice })];
  }
  if (parts.unused.length === 0) return [];
  const found = diagnostic("matcher-part-unused", place, {
    parts: parts.unused.join(", "),
    advice,
  });
  const test = await matcherTest(matcher);
  const isMissed = (tool: string): boolean =>
    !matcherApplies(event, matcher, { tool_name: tool }, test);
  const missesMeantTool = parts.unused.flatMap(toolsMeantBy).some(isMissed);
  return [missesMeantTool ? asError(found) : found];
}

/** The tool, if any, that a name which never matches was surely meant to select. */
function toolsMeantBy(part: string): string[] {
  const name = part
    .replace(/^\^|\$$/g, "")
    .trim()
    .toLowerCase();
  if (NAMES_OF_SHELL.includes(name)) return ["Bash"];
  const isMiscased = (known: string): boolean => known.toLowerCase() === name;
  return COMMON_TOOLS.filter((tool) => [tool, ...aliasesOf(tool)].some(isMiscased));
}

/** Compiles a pattern with Rust's engine, since JavaScript accepts and rejects other patterns. */
async function regexTest(pattern: string): Promise<RegexTest> {
  // The engine is slow to load, so only a matcher that is a regex pays for it.
  const { compileRustRegex } = await import("./rust-regex.js");
  const regex = compileRustRegex(pattern);
  return (value) => regex.isMatch(value);
}

/** Rust draws the pattern over several lines, and names the fault on the last. */
function regexFault(error: unknown): string {
  const lastLine = String(error).trim().split("\n").at(-1) ?? "";
  return lastLine.replace(/^error: /i, "");
}

function partsOfList(event: HookEventName, names: string[]): MatcherParts {
  const { matcherField, matcherValues } = HOOK_EVENTS[event];
  if (matcherValues) {
    return { all: names, unused: names.filter((name) => !matcherValues.includes(name)) };
  }
  if (matcherField !== "tool_name") return { all: names, unused: [] };
  return { all: names, unused: names.filter(isNoTool) };
}

function partsOfRegex(event: HookEventName, pattern: string, test: RegexTest): MatcherParts {
  const { matcherField, matcherValues } = HOOK_EVENTS[event];
  const usedWhole = { all: [pattern], unused: [] };
  if (matcherValues) {
    return matcherValues.some(test) ? usedWhole : { all: [pattern], unused: [pattern] };
  }
  if (matcherField !== "tool_name") return usedWhole;

  const anchoredNames = ANCHORED_LIST.exec(pattern)?.[1];
  if (anchoredNames) return partsOfList(event, anchoredNames.split("|"));

  // Inside a group or a class, or after a backslash, a bar may not divide the whole pattern.
  if (BRACKET_OR_BACKSLASH.test(pattern)) return usedWhole;
  const all = pattern.split("|");
  return { all, unused: all.filter(isNoToolPattern) };
}

/** Codex's tool names are open-ended, so this knows only the usual mistakes. */
function isNoTool(name: string): boolean {
  if (KNOWN_NAMES.includes(name)) return false;
  const isMiscased = KNOWN_NAMES.some((known) => known.toLowerCase() === name.toLowerCase());
  const isPartialMcpName = /^mcp(_|$)/.test(name) && !/^mcp__.+__./.test(name);
  const isForeign = NAMES_OF_SHELL.includes(name.toLowerCase()) || FOREIGN_TOOLS.test(name);
  return isMiscased || isPartialMcpName || isForeign;
}

function isNoToolPattern(pattern: string): boolean {
  const exactName = ANCHORED_NAME.exec(pattern)?.[1];
  if (exactName) return isNoTool(exactName);
  return REQUIRED_SEPARATOR.test(pattern);
}
