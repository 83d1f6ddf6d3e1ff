// Separates the code of a script from its strings and comments, which may look like code.

/** A script without its comments, in which each string is replaced by its index, as in `"0"`. */
export interface Outline {
  code: string;
  /** A string is undefined if it spans lines, or if values are filled into it at run time. */
  strings: (string | undefined)[];
}

const JAVASCRIPT = /^(node|bun|deno|tsx)/i;
/** In these languages, backticks run a shell command. */
const RUNS_BACKTICKS = /^(ruby|perl|php)/i;

// A string or a comment that is never closed matches too, so that no text is scanned twice.
const STRING =
  /(?:\b[rbf]{1,2})?(?:"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)|`(?:[^`\\]|\\[\s\S])*`?/;
const SLASH_COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const HASH_COMMENT = /#.*/;

const PLAIN_STRING = /^([rbf]*)(["'`])([^\n]{1,500})\2$/;

export function outlineOf(script: string, interpreter: string): Outline {
  const comment = JAVASCRIPT.test(interpreter) ? SLASH_COMMENT : HASH_COMMENT;
  const stringOrComment = new RegExp(`(${STRING.source})|${comment.source}`, "g");
  const strings: Outline["strings"] = [];
  const code = script.replace(stringOrComment, (_, literal?: string) => {
    if (literal === undefined) return "";
    const reference = `"${strings.length}"`;
    strings.push(contentOf(literal));
    const isCommand = literal.startsWith("`") && RUNS_BACKTICKS.test(interpreter);
    return isCommand ? `system(${reference})` : reference;
  });
  return { code, strings };
}

function contentOf(literal: string): string | undefined {
  const [, prefix = "", , content] = PLAIN_STRING.exec(literal) ?? [];
  if (content === undefined || /^["']{3}/.test(literal.slice(prefix.length))) return undefined;
  const placeholder = prefix.includes("f") ? /\{/ : /[$#]\{/;
  if (placeholder.test(content)) return undefined;
  return prefix.includes("r") ? content : content.replace(/\\(["'`\\])/g, "$1");
}
