import { textMatches } from "@codex-kit/analysis/internal";
import { show } from "../options.js";
import type { Rule } from "../rule.js";

/** `mcp__SERVER__TOOL`, in which a star may stand for any part. */
const TOOL_PATTERN = /^mcp__(\w+__\w+|[\w*]*\*[\w*]*)$/;

export function isToolName(name: unknown): boolean {
  return typeof name === "string" && /^\s*mcp__/i.test(name);
}

export function forbidTools(name: string, except: string[], reason: string): Rule["check"] {
  const forbidden = checkedPattern(name);
  const exceptions = except.map(checkedPattern);
  for (const exception of exceptions) checkException(exception, forbidden);

  return ({ tool }) => {
    const matches = (pattern: string): boolean => textMatches(asCodexNames(tool), pattern);
    if (!matches(forbidden) || exceptions.some(matches)) return undefined;
    return `This project forbids the tool \`${tool}\`. ${reason}`;
  };
}

/** Codex turns each hyphen in the name of a server or a tool into an underscore. */
function asCodexNames(name: string): string {
  return name.trim().toLowerCase().replaceAll("-", "_");
}

function checkedPattern(written: unknown): string {
  const pattern = typeof written === "string" ? asCodexNames(written) : "";
  if (pattern.split("|").every((one) => TOOL_PATTERN.test(one))) return pattern;
  throw new TypeError(
    `No MCP tool can be called ${show(written)}. Write mcp__SERVER__TOOL, with * for any text, as in "mcp__github__*".`,
  );
}

/** A star in one pattern can be matched only by a star in the other, so a match means "covers". */
function checkException(exception: string, forbidden: string): void {
  const alternatives = forbidden.split("|");
  if (alternatives.every((one) => textMatches(one, exception))) {
    throw new TypeError(
      `The exception ${show(exception)} leaves nothing of ${show(forbidden)} to forbid.`,
    );
  }
  const startOf = (pattern: string): string => pattern.split(/[*|]/)[0] ?? "";
  const mayOverlap = (one: string): boolean =>
    startOf(exception).startsWith(startOf(one)) || startOf(one).startsWith(startOf(exception));
  if (!alternatives.some(mayOverlap)) {
    throw new TypeError(`The exception ${show(exception)} matches no tool of ${show(forbidden)}.`);
  }
}
